"""A designer's own files: writing them to start from, checking them, and the names to use."""
