"""What a game, a view and a bot are; seeded chance; playing and recording games."""
