"""The command `balance`."""
