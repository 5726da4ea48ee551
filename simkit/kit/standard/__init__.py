"""The standard words: card text that a game can play by naming its zones and counters.

A cell is read by `sentences`, `verbs` and `nouns`, with the names in a `Lexicon`, into the same
tree and `Program` as any effect. Its steps and counts hold `phrases`, which say what they mean.
`playing` goes through a program, `scene` finds the cards that a phrase means, and `steps` acts.
"""
