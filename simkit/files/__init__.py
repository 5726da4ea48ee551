"""Reading and writing users' files, and saying what is wrong in them."""
