"""Play tabletop games by the million with bots, and find out what is out of balance.

The names in `__init__.pyi` are the Python interface. Each is imported when it is first used, so
that the command line starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
