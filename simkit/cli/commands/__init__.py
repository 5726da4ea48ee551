"""The commands, one file for each question of `simkit --help`.

A command parses its flags, calls the Python interface, and prints. It imports what it needs only
when it runs, so that `simkit --help` and every other command start quickly.
"""
