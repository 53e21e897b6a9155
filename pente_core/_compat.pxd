from libc.stdint cimport uint32_t, uint64_t


cdef extern from "_compat.h" nogil:
    int lowest_bit "pente_lowest_bit"(uint32_t nonzero_word)
    void prefetch "pente_prefetch"(const void* address)
    uint64_t load_shared "pente_load_shared"(const uint64_t* address)
    void store_shared "pente_store_shared"(uint64_t* address, uint64_t value)
    double clock "pente_clock"()
    void* reserve "pente_reserve"(size_t size)
    void release "pente_release"(void* memory, size_t size)
    void prefer_huge_pages "pente_prefer_huge_pages"(void* memory, size_t size)
    int vector_level "pente_vector_level"()
