"""Searching for a game's strategies, and for its decks."""
