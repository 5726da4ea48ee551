"""`Ignored`, under the name by which users' warning filters know it."""

from simkit.errors import Ignored

__all__ = ["Ignored"]
