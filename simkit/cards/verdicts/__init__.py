"""Whether a card's effect is out of line for its price."""
