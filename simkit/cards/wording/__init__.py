"""The verdicts and the edits in words, tables and charts."""
