"""Playing until the verdicts are settled."""
