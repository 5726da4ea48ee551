"""From a plan to stored games: schedule, chunks, joblib, store."""
