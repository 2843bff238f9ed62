"""Input, sorted scores, counts, metrics, curves, search and intervals. No widgets."""
