"""The work behind `init`, `check` and `list`, which help designers write their own files."""
