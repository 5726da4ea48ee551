"""General statistics. Nothing here knows a game or a run."""
