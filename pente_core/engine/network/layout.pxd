# The network's layers, written once for the engine, the trainer and the weights file.
from libc.stdint cimport uint32_t


cdef enum:
    CHANNELS = 32
    # Every feature is kept twice: as black sees it, then as white does.
    LANES = 2 * CHANNELS
    HIDDEN = 64
    CAPTURE_STAGES = 8

    # The whole number that stands for 1.0 is two to this power, in a feature, a weight and a hidden unit.
    FEATURE_BITS = 6
    WEIGHT_BITS = 9
    HIDDEN_BITS = 8
    # The features of all points are summed and then divided by eight, which adds three bits.
    POOLED_BITS = FEATURE_BITS + 3

    FEATURE_UNIT = 1 << FEATURE_BITS
    POOL_DIVISOR = 1 << (POOLED_BITS - FEATURE_BITS)
    MAX_FEATURE = 127


# In the order of the weights file. Each word is a float in the trainer, and a whole number in the engine.
# The engine's arithmetic is unsigned, so that no file can cause an overflow.
cdef struct Layers:
    uint32_t feature_bias[CHANNELS]
    uint32_t first[2][CHANNELS][HIDDEN]  # the side to move, then the other
    uint32_t first_bias[CAPTURE_STAGES][CAPTURE_STAGES][HIDDEN]
    uint32_t second[HIDDEN][HIDDEN]
    uint32_t second_bias[HIDDEN]
    uint32_t policy[HIDDEN][CHANNELS]
    uint32_t policy_bias[CHANNELS]
    uint32_t value[HIDDEN]
    uint32_t value_bias[1]


cdef inline int capture_stage(int stones) noexcept nogil:
    """Pairs, except that Keryo's thirteen stones go with its fourteen: from both, any capture wins."""
    return (stones >> 1) + (stones == 13)
