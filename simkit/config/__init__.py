"""Reading and checking rule files, sheets, scripts and experiments."""
