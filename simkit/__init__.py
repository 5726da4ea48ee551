"""Play tabletop games by the million with bots, and find out what is out of balance."""
