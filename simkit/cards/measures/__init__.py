"""What a card does to the result of the seat that gets it, and what becomes of it in play."""
