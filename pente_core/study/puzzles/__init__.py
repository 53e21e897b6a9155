"""Positions to solve: shipped wins and defences, the player's own missed wins, and the lessons."""

import lazy_loader

# The names in __init__.pyi load when they are first used, so a home screen reads the results without the engine.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
