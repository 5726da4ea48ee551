"""The topic `bans`."""
