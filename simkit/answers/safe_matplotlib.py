"""Importing matplotlib, whatever backend the environment names. simkit draws with none.

Jupyter sets MPLBACKEND for the programs that it starts, and matplotlib cannot be imported where
that backend is not installed. So import this module before any that imports matplotlib.
"""

import os
import sys
from contextlib import suppress

if "matplotlib" not in sys.modules and (backend := os.environ.pop("MPLBACKEND", None)):
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = backend  # for the user's own charts
