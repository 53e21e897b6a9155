"""Pente, five in a row with pair captures: the rules, an engine and the streak game."""

import sys

import lazy_loader

from pente_core import rules

# The names in __init__.pyi load when they are first used, so the game shows its board sooner.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

# A pickled `Board` or `Point` is stored data, and those of the first release name these modules.
sys.modules[f"{__name__}._board"] = sys.modules[f"{__name__}.point"] = rules
