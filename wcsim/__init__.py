"""Monte Carlo balance analysis for the board game World Control."""

from wcsim.version import __version__

__all__ = ["__version__"]
