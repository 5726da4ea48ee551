"""Reading a stored game again, as text or as a page."""
