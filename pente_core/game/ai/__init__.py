"""The AI of the game. Only `opponent` and `openings` load the engine, so the game shows its board without them."""

import os

from pente_core.errors import seed_number, whole_number
from pente_core.support.system import MAX_HASH_MB


def new_seed(given: int | None) -> int:
    """The caller's seed, checked, or else a random one."""
    return int.from_bytes(os.urandom(8)) if given is None else seed_number(given)


def checked_hash_mb(hash_mb: int | None) -> int | None:
    return None if hash_mb is None else whole_number("hash_mb", hash_mb, 1, MAX_HASH_MB)
