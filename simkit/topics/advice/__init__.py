"""The topic `advice`."""
