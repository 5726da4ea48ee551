"""Thin Typer commands. Each imports what it uses only when it is run, to start fast."""
