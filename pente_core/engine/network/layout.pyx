"""The layout of the .pxd file, as Python sees it."""

from libc.string cimport memset

from pente_core.engine.network.windows cimport PATTERNS

FEATURE_SHAPE = (PATTERNS, CHANNELS)
FEATURE_SCALE = FEATURE_UNIT
POOL_SCALE = POOL_DIVISOR


def layer_formats():
    """Each layer's shape, and the whole number that stands for 1.0 in it, in the order of the file."""
    cdef Layers blank
    memset(&blank, 0, sizeof(Layers))
    cdef dict layers = blank
    return {name: (shape_of(values), 1 << bits_of(name)) for name, values in layers.items()}


cdef tuple shape_of(object values):
    return (len(values), *shape_of(values[0])) if isinstance(values, list) else ()


cdef int bits_of(str name):
    """A bias is added to products, so it has the bits of a weight and of that layer's input."""
    if name == "feature_bias":
        return FEATURE_BITS
    if name == "first_bias":
        return WEIGHT_BITS + POOLED_BITS
    return WEIGHT_BITS + HIDDEN_BITS if name.endswith("_bias") else WEIGHT_BITS
