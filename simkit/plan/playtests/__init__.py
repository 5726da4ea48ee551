"""Reading a log of real games. `reading` is the way in."""
