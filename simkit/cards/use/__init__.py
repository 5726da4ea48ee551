"""What becomes of each card in play."""
