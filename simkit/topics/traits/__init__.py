"""The topic `traits`."""
