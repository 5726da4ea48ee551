"""The topic `people`."""
