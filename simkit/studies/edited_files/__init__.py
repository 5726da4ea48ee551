"""Handing a study's edits back as copies of the designer's own files."""
