# The transposition table. Threads share it without locks: a slot holds `key ^ data` beside `data`,
# so a slot that two threads wrote at once matches no key.
cimport cython
from libc.stdint cimport int16_t, uint16_t, uint64_t

from pente_core.support.compat cimport load_shared, prefetch, store_shared
from pente_core.engine.tactics.points cimport NO_CELL
from pente_core.engine.scores cimport NO_SCORE, PLY, PROVED, is_proved


cdef enum:
    UPPER = 1
    LOWER = 2
    EXACT = 3
    # Kept with the bound: the opponent was found to threaten no win by fours.
    UNTHREATENED = 4

    BUCKET = 4
    MAX_STORED_DEPTH = 1023
    AGES = 256


cdef struct Slot:
    uint64_t check
    uint64_t data  # from the lowest bit: score 16, estimate 16, cell 10, depth 10, bound 3, age 8


cdef struct Slots:
    Slot* slots
    uint64_t bucket_mask
    int age


cdef struct Entry:
    int score
    int estimate
    int cell
    int depth
    int bound  # 0 when the table has nothing


@cython.final
cdef class HashTable:
    cdef Slots shared
    cdef size_t capacity


cdef inline Slot* bucket_of(const Slots* table, uint64_t key) noexcept nogil:
    return table.slots + (key & table.bucket_mask) * BUCKET


cdef inline void prefetch_entry(const Slots* table, uint64_t key) noexcept nogil:
    prefetch(bucket_of(table, key))


cdef inline Entry unpack(uint64_t data) noexcept nogil:
    return Entry(<int16_t>data, <int16_t>(data >> 16), data >> 32 & 1023, data >> 42 & 1023, data >> 52 & 7)


cdef inline bint proves_win(const Entry* entry) noexcept nogil:
    return entry.score > PROVED


cdef inline bint proves_loss(const Entry* entry) noexcept nogil:
    return entry.score < -PROVED


cdef inline int shifted(int score, int plies) noexcept nogil:
    """Stored proofs count plies from their own position, and the search counts them from the root."""
    return score + plies if score > PROVED else score - plies if score < -PROVED else score


cdef inline Entry probe(const Slots* table, uint64_t key, int ply) noexcept nogil:
    cdef Slot* bucket = bucket_of(table, key)
    cdef uint64_t data
    cdef Entry entry
    cdef int index
    for index in range(BUCKET):
        data = load_shared(&bucket[index].data)
        if data != 0 and load_shared(&bucket[index].check) ^ data == key:
            entry = unpack(data)
            entry.score = shifted(entry.score, -ply)
            return entry
    return Entry(0, NO_SCORE, NO_CELL, 0, 0)


cdef inline int worth(const Slots* table, uint64_t data) noexcept nogil:
    """Proofs outlast estimates, because later moves of a won game rely on them."""
    cdef Entry entry = unpack(data)
    cdef int searches_ago = (table.age - <int>(data >> 55)) & (AGES - 1)
    return entry.depth - 4 * PLY * searches_ago + (100 * PLY if is_proved(entry.score) else 0)


cdef inline bint should_keep(const Entry* old, const Entry* new) noexcept nogil:
    if proves_win(old):
        return not (proves_win(new) and new.score >= old.score)
    if proves_loss(old):
        return not (proves_loss(new) and new.score <= old.score)
    if new.bound & EXACT == EXACT and new.depth > 0 or is_proved(new.score):
        return False
    return old.depth > new.depth + 2 * PLY


cdef inline void store(const Slots* table, uint64_t key, int ply, Entry entry) noexcept nogil:
    cdef Slot* bucket = bucket_of(table, key)
    cdef Slot* slot = bucket
    cdef uint64_t data
    cdef Entry old
    cdef int index, value, least = 1 << 30
    entry.score = shifted(entry.score, ply)
    entry.depth = max(0, min(entry.depth, <int>MAX_STORED_DEPTH))
    for index in range(BUCKET):
        data = load_shared(&bucket[index].data)
        if data == 0:
            slot = &bucket[index]
            break
        if load_shared(&bucket[index].check) ^ data == key:
            slot, old = &bucket[index], unpack(data)
            if should_keep(&old, &entry):
                entry = old
            elif entry.cell == NO_CELL:
                entry.cell = old.cell
            break
        value = worth(table, data)
        if value < least:
            slot, least = &bucket[index], value
    data = (
        <uint64_t><uint16_t>entry.score | <uint64_t><uint16_t>entry.estimate << 16 | <uint64_t>entry.cell << 32
        | <uint64_t>entry.depth << 42 | <uint64_t>entry.bound << 52 | <uint64_t>table.age << 55
    )
    store_shared(&slot.check, key ^ data)
    store_shared(&slot.data, data)
