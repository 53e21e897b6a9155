"""Learning from games: analysis, the coach and its words, and the explorer."""

import lazy_loader

# The names in __init__.pyi load when they are first used, so the home screen reads the puzzles without the engine.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
