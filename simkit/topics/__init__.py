"""The questions that `show` answers one at a time, and that `report` puts together."""
