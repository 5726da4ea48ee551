"""The command line. Its commands are the functions of `simkit.api`."""
