"""Any game as a PettingZoo environment, and the way back from a policy to a bot."""
