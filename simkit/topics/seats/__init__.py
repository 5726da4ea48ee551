"""The topic `seats`."""
