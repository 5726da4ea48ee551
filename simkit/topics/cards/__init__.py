"""The topic `cards`."""
