"""How far a figure could be from the truth: intervals, comparisons and held-out figures."""
