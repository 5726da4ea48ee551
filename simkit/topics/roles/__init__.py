"""The topic `roles`."""
