"""Frames in, frames out. Games on one deal are not independent, so the deal is the unit."""
