# Moves that won before with the same attacking stones, whatever the defender's were.
#
# Most of a defender's replies are far from the fight and lose to one plan. The hash table cannot see that, since each
# gives a new position. A plan is only a move to try first: it is proved again every time.
from libc.stdint cimport uint32_t, uint64_t

from pente_core.engine.tactics.points cimport NO_CELL
from pente_core.rules.position cimport Position
from pente_core.support.random cimport scramble


cdef enum:
    PLAN_SLOTS = 1 << 20
    CELL_BITS = 1023


cdef struct Plans:
    uint32_t slots[PLAN_SLOTS]  # a cell, under 22 bits of its key


cdef inline uint64_t attack_key(const Position* position) noexcept nogil:
    """Of the stones of the side to move."""
    cdef uint64_t key = position.taken[position.turn] + 1
    cdef int row
    for row in range(position.rules.size):
        key = (key ^ key >> 29) * 0x9E3779B97F4A7C15ULL + position.lines[position.turn][0][row]
    return key


cdef inline int recall_plan(const Plans* plans, uint64_t attack, int reply) noexcept nogil:
    """The move that last won after this reply, or after any if it is NO_CELL."""
    cdef uint64_t key = scramble(attack + reply)
    cdef uint32_t slot = plans.slots[key % PLAN_SLOTS]
    return slot & CELL_BITS if slot and slot >> 10 == key >> 42 else NO_CELL


cdef inline void note_plan(Plans* plans, uint64_t attack, int reply, int cell) noexcept nogil:
    cdef uint64_t key = scramble(attack + reply)
    plans.slots[key % PLAN_SLOTS] = <uint32_t>(key >> 42) << 10 | cell
