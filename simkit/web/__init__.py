"""Showing a game to a person, who replays a stored one or plays one against bots."""
