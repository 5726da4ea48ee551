"""What the process that `forked_workers` copies has imported, so that no copy needs to."""

import gc
from importlib import import_module

for module in (
    "ftfy",
    "numpy.random",
    "pytest",  # which the main module and the games of a test file import
    "joblib.externals.loky",
    "simkit.api.authoring",
    "simkit.games.fungi.game",
    "simkit.games.pilzfest.game",
    "simkit.project.check.games",
    "simkit.runner.local_workers",
):
    import_module(module)

# Otherwise a worker's first search for garbage would touch all of that, and so copy its memory.
gc.freeze()
gc.set_threshold(50_000)
