"""What to draw, and where the threshold can stop. Every renderer reads these descriptions."""
