"""Matplotlib, imported so that it starts whatever MPLBACKEND says. Import this module before it.

A Jupyter cell hands its backend to every program that it starts, also where that backend is not
installed. wcsim needs none, but a notebook's own plots do, so a valid one is kept.
"""

import os
import sys
from contextlib import suppress

_backend = None if "matplotlib" in sys.modules else os.environ.pop("MPLBACKEND", None)
try:
    import matplotlib
finally:
    if _backend is not None:
        os.environ["MPLBACKEND"] = _backend

if _backend:
    with suppress(ValueError):
        matplotlib.rcParams["backend"] = _backend

DATA_FOLDER: str = matplotlib.get_data_path()
