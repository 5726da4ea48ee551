"""The topic `style`."""
