"""The core that every game and bot builds on: states, views, random numbers, play and the log."""
