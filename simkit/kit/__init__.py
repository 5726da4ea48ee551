"""What a game's author needs besides the engine: the checks that every game must pass."""
