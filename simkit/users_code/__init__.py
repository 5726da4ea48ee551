"""Running a user's bot or game: loading it, noting what it reads, and the processes it runs in."""
