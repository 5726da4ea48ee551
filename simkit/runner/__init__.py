"""Playing a plan's games on this machine or a cluster, storing them, and playing them again."""
