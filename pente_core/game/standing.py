"""The name under which earlier releases pickled a streak's `RunState`."""

from pente_core.game.run_state import RunState as Standing

__all__ = ["Standing"]
