"""The weights file: a header, the variant, one int8 row for each pattern, then the layers as little-endian int32."""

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
from pente_core.rules.options import VARIANTS

SHIPPED_WEIGHTS = {"pente": Path(__file__).with_name("weights.bin"), "keryo": Path(__file__).with_name("keryo.bin")}
VERSION = 2

_MAGIC = b"PENTENET"
_HEADER = struct.Struct("<8sII")  # magic, version, CRC-32 of the rest
_FEATURE_BYTES = FEATURE_SHAPE[0] * FEATURE_SHAPE[1]
_VARIANT_BYTES = 4
# Version 1 was always for Pente, and had narrower layers of these shapes.
_FIRST_SHAPES = ((32,), (64, 32), (5, 5, 32), (32, 32), (32,), (32, 32), (32,), (32,), (1,))
_BODY_BYTES = {
    1: _FEATURE_BYTES + 4 * sum(map(math.prod, _FIRST_SHAPES)),
    2: _VARIANT_BYTES + _FEATURE_BYTES + LAYER_BYTES,
}


def pack_weights(features: bytes, layers: bytes, variant: str) -> bytes:
    """The contents of a weights file."""
    body = list(VARIANTS).index(variant).to_bytes(_VARIANT_BYTES, "little") + features + layers
    return _HEADER.pack(_MAGIC, VERSION, zlib.crc32(body)) + body


def load_network(path: str | os.PathLike[str]) -> Network:
    """The network in a weights file."""
    try:
        with Path(path).open("rb") as file:
            contents = file.read(_HEADER.size + _BODY_BYTES[VERSION] + 1)
    except (OSError, TypeError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "that is not a path"
        raise PenteError("cannot read the weights {path}: {reason}", path=quote(str(path)), reason=reason) from None
    if len(contents) < _HEADER.size or not contents.startswith(_MAGIC):
        raise PenteError("{path} is not a weights file", path=quote(str(path)))
    _, version, checksum = _HEADER.unpack_from(contents)
    if version not in _BODY_BYTES:
        raise PenteError("the weights {path} need a newer version of pente-core", path=quote(str(path)))
    body = contents[_HEADER.size :]
    if len(body) != _BODY_BYTES[version] or zlib.crc32(body) != checksum:
        raise PenteError("the weights {path} are damaged", path=quote(str(path)))
    if version == 1:
        return _unpacked(body[:_FEATURE_BYTES] + _widened(body[_FEATURE_BYTES:]), "pente")
    if (variant := int.from_bytes(body[:_VARIANT_BYTES], "little")) >= len(VARIANTS):
        raise PenteError("the weights {path} need a newer version of pente-core", path=quote(str(path)))
    return _unpacked(body[_VARIANT_BYTES:], list(VARIANTS)[variant])


def _widened(layers: bytes) -> bytes:
    """The layers of version 1 with units of zero added, which change no result."""
    stream = io.BytesIO(layers)

    def padded(old: tuple[int, ...], new: tuple[int, ...]) -> bytes:
        rows = stream.read(4 * old[0]) if len(old) == 1 else b"".join(padded(old[1:], new[1:]) for _ in range(old[0]))
        return rows.ljust(4 * math.prod(new), b"\0")

    return b"".join(padded(old, new) for old, (new, _) in zip(_FIRST_SHAPES, layer_formats().values(), strict=True))


@functools.cache
def shipped_network(variant: str) -> Network:
    return load_network(SHIPPED_WEIGHTS[variant])


@functools.lru_cache(maxsize=4)
def _unpacked(body: bytes, variant: str) -> Network:
    layers = array("i", body[_FEATURE_BYTES:])
    if sys.byteorder == "big":
        layers.byteswap()
    return Network(body[:_FEATURE_BYTES], layers.tobytes(), variant)
