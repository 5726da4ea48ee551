"""Loops over tournaments: for the authors of bots, and for designers."""
