"""The topic `pace`."""
