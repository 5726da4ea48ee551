"""Loops over tournaments: comparing, challenging and tuning bots."""
