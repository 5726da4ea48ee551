"""The topic `changes`."""
