"""The topic `against`."""
