"""Studies, each of which plays one or more runs to answer the question of one command."""
