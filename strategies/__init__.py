"""The shipped bots: one script each, by game."""
