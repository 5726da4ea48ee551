"""Fungi, by Brent Povis: a set-collection game for two."""
