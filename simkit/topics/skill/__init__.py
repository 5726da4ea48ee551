"""The topic `skill`."""
