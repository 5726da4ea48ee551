"""A game's rule set, which is its rule values and sheets, and a designer's edits to it."""
