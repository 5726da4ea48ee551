"""The kinds of bot. config/bots.py finds one by name or path."""
