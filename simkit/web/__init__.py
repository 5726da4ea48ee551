"""The page on which a person replays a stored game, or plays one against bots."""
