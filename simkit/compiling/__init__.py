"""Compiling the rules of a user's game, where that pays.

`observing` finds the types that the author left out, `program` translates the table's methods into
a typed module, `building` has mypyc compile that, and `compiler` decides when all this is done and
tests the result. The translation calls the kit through `kit/native.py`.

A translation checks each type that it relies on. If one is wrong, or anything else fails, the games
are played again by the author's own code, which also gives the right error.
"""
