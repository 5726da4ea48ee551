"""The one way to a card's verdict, and to the edit that mends it."""
