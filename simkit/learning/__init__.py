"""Training a net by self-play. studies/train.py decides for how long, and measures the result."""
