from libc.stdint cimport int8_t, int16_t, uint16_t, uint32_t, uint64_t


cdef enum:
    HUGE_PAGE = 2 << 20


cdef extern from "compat.h" nogil:
    # Pointers that overlap no others, which lets the compiler vectorise.
    ctypedef const int8_t* Int8s "const int8_t *__restrict"
    ctypedef int16_t* Int16s "int16_t *__restrict"
    ctypedef uint16_t* UInt16s "uint16_t *__restrict"
    ctypedef uint32_t* UInt32s "uint32_t *__restrict"
    ctypedef float* Floats "float *__restrict"

    ctypedef struct CacheLine "pente_cache_line":
        pass

    int lowest_bit "pente_lowest_bit"(uint32_t nonzero_word)
    int highest_bit "pente_highest_bit"(uint32_t nonzero_word)
    void prefetch "pente_prefetch"(const void* address)
    uint64_t load_shared "pente_load_shared"(const uint64_t* address)
    void store_shared "pente_store_shared"(uint64_t* address, uint64_t value)
    double clock "pente_clock"()
    void* reserve "pente_reserve"(size_t size)
    void release "pente_release"(void* memory, size_t size)
    void prefer_huge_pages "pente_prefer_huge_pages"(void* memory, size_t size)
    int vector_level "pente_vector_level"()
    const char* instruction_set "pente_instruction_set"(int vector_level)
