"""The memory of the transposition table."""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from pente_core.support.compat cimport HUGE_PAGE, prefer_huge_pages, release, reserve

from pente_core.errors import PenteError


cdef enum:
    BUCKET_BYTES = 64
    FIRST_BUCKETS = 4096


@cython.final
cdef class HashTable:
    """Uses only as much of its memory as the searches need, so that short ones stay in the processor's cache."""

    def __cinit__(self, size_t megabytes):
        self.capacity = 1 << 20
        while self.capacity * 2 <= megabytes << 20:
            self.capacity *= 2
        self.clear()

    def __dealloc__(self):
        if self.shared.slots != NULL:
            release(self.shared.slots, self.capacity)

    def clear(self):
        # Wiping a table that never grew is quicker than asking the system for new pages.
        if self.shared.slots != NULL and self.shared.bucket_mask == FIRST_BUCKETS - 1:
            memset(self.shared.slots, 0, FIRST_BUCKETS * BUCKET_BYTES)
            self.shared.age = 0
            return
        cdef Slot* slots = <Slot*>reserve(self.capacity)
        if slots == NULL:
            raise PenteError("there is not enough memory for a hash table of {size} MB", size=self.capacity >> 20)
        if self.shared.slots != NULL:
            release(self.shared.slots, self.capacity)
        self.shared = Slots(slots, FIRST_BUCKETS - 1, 0)

    def prepare(self, double expected_nodes):
        """Begin a search of about this many nodes."""
        cdef uint64_t old_count = self.shared.bucket_mask + 1, count = old_count
        self.shared.age = (self.shared.age + 1) % AGES
        while count * BUCKET < expected_nodes and count * BUCKET_BYTES < self.capacity:
            count *= 2
        if count > old_count:
            if count * BUCKET_BYTES >= HUGE_PAGE:
                prefer_huge_pages(self.shared.slots, count * BUCKET_BYTES)
            self.shared.bucket_mask = count - 1
            with nogil:
                rehash(&self.shared, old_count)


cdef void rehash(Slots* table, uint64_t old_count) noexcept nogil:
    cdef uint64_t index
    cdef Slot slot
    cdef Slot* target
    for index in range(old_count * BUCKET):
        slot = table.slots[index]
        if slot.data != 0:
            table.slots[index] = Slot(0, 0)
            target = bucket_of(table, slot.check ^ slot.data)
            # A bucket's entries arrive in order, so no gap is left before a used slot.
            while target.data != 0 and (target - table.slots) % BUCKET < BUCKET - 1:
                target += 1
            target[0] = slot
