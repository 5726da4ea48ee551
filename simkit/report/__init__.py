"""Findings in words, tables and charts, for the terminal and for pages."""
