"""Playing against bots, on a page that a server on this machine keeps up to date."""
