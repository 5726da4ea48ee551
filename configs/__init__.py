"""Rule values, card sheets, automata decks and ready experiments, by game."""
