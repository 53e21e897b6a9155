"""The weights file, which is laid out in docs/formats.md."""

import functools
import io
import json
import math
import os
import struct
import sys
import zlib
from array import array
from pathlib import Path
from typing import Any, NamedTuple

from pente_core.engine.network.evaluation import Network
from pente_core.engine.network.layout import FEATURE_SCALE, FEATURE_SHAPE, layer_formats
from pente_core.errors import PenteError, quote
from pente_core.rules.options import VARIANTS

SHIPPED_WEIGHTS = {"pente": Path(__file__).with_name("weights.bin"), "keryo": Path(__file__).with_name("keryo.bin")}
VERSION = 3

Shape = tuple[int, ...]


class Format(NamedTuple):
    """An array of signed little-endian numbers of so many `bytes`, in which `scale` stands for 1.0."""

    bytes: int
    shape: Shape
    scale: int


class Weights(NamedTuple):
    """`arrays` has the bytes of each array of `FORMATS`, in that order."""

    variant: str
    arrays: tuple[bytes, ...]


FORMATS = {"features": Format(1, FEATURE_SHAPE, FEATURE_SCALE)}
FORMATS |= {name: Format(4, shape, scale) for name, (shape, scale) in layer_formats().items()}

_MAGIC = b"PENTENET"
_HEADER = struct.Struct("<8sII")  # magic, version, CRC-32 of the rest
_MOST_BYTES = 64 << 20
# Files before version 3 do not describe themselves. These are their hidden units and stages of captures.
_OLD_WIDTHS = {1: (32, 5), 2: (64, 8)}


class _NewerNetworkError(Exception):
    """The file holds a network that this engine has no room or no code for."""


def pack_weights(weights: Weights) -> bytes:
    """The contents of a weights file."""
    description = {"variant": weights.variant, "arrays": {name: form._asdict() for name, form in FORMATS.items()}}
    body = b"".join([json.dumps(description).encode(), b"\n", *weights.arrays])
    return _HEADER.pack(_MAGIC, VERSION, zlib.crc32(body)) + body


def read_weights(path: str | os.PathLike[str]) -> Weights:
    """The weights in a file of any version, in the engine's own shapes."""
    name = quote(str(path))
    try:
        with Path(path).open("rb") as file:
            header, body = file.read(_HEADER.size), file.read(_MOST_BYTES)
    except (OSError, TypeError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else "that is not a path"
        raise PenteError("cannot read the weights {path}: {reason}", path=name, reason=reason) from None
    if len(header) < _HEADER.size or not header.startswith(_MAGIC):
        raise PenteError("{path} is not a weights file", path=name)
    _, version, checksum = _HEADER.unpack(header)
    try:
        if version > VERSION:
            raise _NewerNetworkError
        if zlib.crc32(body) != checksum:
            raise ValueError("the checksum")
        return _unpacked(io.BytesIO(body), version)
    except _NewerNetworkError:
        raise PenteError("the weights {path} need a newer version of pente-core", path=name) from None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise PenteError("the weights {path} are damaged", path=name) from None


def _unpacked(body: io.BytesIO, version: int) -> Weights:
    variant, formats = _description(body, version)
    if variant not in VARIANTS or not all(name in FORMATS and _fits(formats[name], FORMATS[name]) for name in formats):
        raise _NewerNetworkError
    arrays = {name: _widened(body, form.bytes, form.shape, FORMATS[name].shape) for name, form in formats.items()}
    if body.read(1):
        raise ValueError("too long")
    return Weights(variant, tuple(arrays[name] for name in FORMATS))


def _description(body: io.BytesIO, version: int) -> tuple[Any, dict[str, Format]]:
    if version == VERSION:
        description = json.loads(body.readline())
        forms = description["arrays"].items()
        return description["variant"], {name: Format(*(form[key] for key in Format._fields)) for name, form in forms}
    hidden, stages = _OLD_WIDTHS[version]
    shapes = {
        "features": (22_143, 32),
        "feature_bias": (32,),
        "first": (2, 32, hidden),
        "first_bias": (stages, stages, hidden),
        "second": (hidden, hidden),
        "second_bias": (hidden,),
        "policy": (hidden, 32),
        "policy_bias": (32,),
        "value": (hidden,),
        "value_bias": (1,),
    }
    number = 0 if version == 1 else int.from_bytes(body.read(4), "little")
    formats = {name: FORMATS[name]._replace(shape=shape) for name, shape in shapes.items()}
    return dict(enumerate(VARIANTS)).get(number), formats


def _fits(given: Format, own: Format) -> bool:
    if (given.bytes, len(given.shape), given.scale) != (own.bytes, len(own.shape), own.scale):
        return False
    return all(0 < length <= most for length, most in zip(given.shape, own.shape, strict=True))


def _widened(body: io.BytesIO, item_bytes: int, given: Shape, own: Shape) -> bytes:
    """The next array, with units of zero added, which change no result."""
    if tuple(given[1:]) == own[1:]:
        rows = body.read(length := item_bytes * math.prod(given))
        if len(rows) < length:
            raise ValueError("too short")
    else:
        rows = b"".join(_widened(body, item_bytes, given[1:], own[1:]) for _ in range(given[0]))
    return rows.ljust(item_bytes * math.prod(own), b"\0")


def load_network(path: str | os.PathLike[str]) -> Network:
    """The network in a weights file."""
    return _network(read_weights(path))


@functools.cache
def shipped_network(variant: str) -> Network:
    return load_network(SHIPPED_WEIGHTS[variant])


@functools.lru_cache(maxsize=4)
def _network(weights: Weights) -> Network:
    layers = array("i", b"".join(weights.arrays[1:]))
    if sys.byteorder == "big":
        layers.byteswap()
    return Network(weights.arrays[0], layers.tobytes(), weights.variant)
