"""The statistics that are computed from stored runs. They are numbers, and `report` words them.

Games on one deal are not independent, so every interval treats the deal as its unit.

Some words recur here. A party is a player count, with the automata's level if it plays. The
arguments `results`, `dealt` and `deck` are the frames `results`, `dealt` and `cards` of a
`StoredRun`. They have a row for each seat of each game, each copy that was dealt, and each card of
each variant. A `threshold` is the share of wins by which a card must be off its price curve to be
called strong or weak. `docs/methods.md` explains the methods.
"""
