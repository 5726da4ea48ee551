"""The topic `difficulty`."""
