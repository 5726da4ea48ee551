"""The figures that many questions need from a run's games, and the words for them."""
