"""Laying findings out for the terminal, Markdown, HTML and charts."""
