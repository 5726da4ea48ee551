"""The topic `ratings`."""
