"""Finding an edit for a card that is out of line, and checking it."""
