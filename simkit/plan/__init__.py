"""Turning an experiment, with its game and bots given by name, into a `Plan` that can be played."""
