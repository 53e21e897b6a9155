"""The weights file: a header, one int8 row for each pattern, then the layers as little-endian int32."""

import functools
import io
import math
import os
import struct
import sys
import zlib
from array import array
from pathlib import Path

from pente_core.engine.network.evaluation import Network
from pente_core.engine.network.layout import FEATURE_SHAPE, LAYER_BYTES, layer_formats
from pente_core.errors import PenteError, quote

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.bin")
VERSION = 2

_MAGIC = b"PENTENET"
_HEADER = struct.Struct("<8sII")  # magic, version, CRC-32 of the rest
_FEATURE_BYTES = FEATURE_SHAPE[0] * FEATURE_SHAPE[1]
# Version 1 had narrower layers of these shapes.
_FIRST_SHAPES = ((32,), (64, 32), (5, 5, 32), (32, 32), (32,), (32, 32), (32,), (32,), (1,))
_LAYER_BYTES_IN = {1: 4 * sum(map(math.prod, _FIRST_SHAPES)), VERSION: LAYER_BYTES}


def pack_weights(features: bytes, layers: bytes) -> bytes:
    """The contents of a weights file."""
    return _HEADER.pack(_MAGIC, VERSION, zlib.crc32(features + layers)) + features + layers


def load_network(path: str | os.PathLike[str] | None = None) -> Network:
    """The network in a weights file, by default the shipped one."""
    if path is None:
        return _shipped_network()
    try:
        with Path(path).open("rb") as file:
            contents = file.read(_HEADER.size + _FEATURE_BYTES + LAYER_BYTES + 1)
    except (OSError, TypeError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "that is not a path"
        raise PenteError("cannot read the weights {path}: {reason}", path=quote(str(path)), reason=reason) from None
    if len(contents) < _HEADER.size or not contents.startswith(_MAGIC):
        raise PenteError("{path} is not a weights file", path=quote(str(path)))
    _, version, checksum = _HEADER.unpack_from(contents)
    if version not in _LAYER_BYTES_IN:
        raise PenteError("the weights {path} need a newer version of pente-core", path=quote(str(path)))
    body = contents[_HEADER.size :]
    if len(body) != _FEATURE_BYTES + _LAYER_BYTES_IN[version] or zlib.crc32(body) != checksum:
        raise PenteError("the weights {path} are damaged", path=quote(str(path)))
    return _unpacked(body if version == VERSION else body[:_FEATURE_BYTES] + _widened(body[_FEATURE_BYTES:]))


def _widened(layers: bytes) -> bytes:
    """The layers of version 1 with units of zero added, which change no result."""
    stream = io.BytesIO(layers)

    def padded(old: tuple[int, ...], new: tuple[int, ...]) -> bytes:
        rows = stream.read(4 * old[0]) if len(old) == 1 else b"".join(padded(old[1:], new[1:]) for _ in range(old[0]))
        return rows.ljust(4 * math.prod(new), b"\0")

    return b"".join(padded(old, new) for old, (new, _) in zip(_FIRST_SHAPES, layer_formats().values(), strict=True))


@functools.cache
def _shipped_network() -> Network:
    return load_network(SHIPPED_WEIGHTS)


@functools.lru_cache(maxsize=4)
def _unpacked(body: bytes) -> Network:
    layers = array("i", body[_FEATURE_BYTES:])
    if sys.byteorder == "big":
        layers.byteswap()
    return Network(body[:_FEATURE_BYTES], layers.tobytes())
