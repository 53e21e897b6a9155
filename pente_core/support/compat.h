/* Everything that depends on the compiler, the processor or the operating system.
   The compiler is gcc or Clang, on Windows too. */
#ifndef PENTE_COMPAT_H
#define PENTE_COMPAT_H
#include <stddef.h>
#include <stdint.h>

#define pente_lowest_bit(word) __builtin_ctz(word)
#define pente_highest_bit(word) (31 - __builtin_clz(word))
#define pente_prefetch(address) __builtin_prefetch(address)
#define pente_load_shared(address) __atomic_load_n(address, __ATOMIC_RELAXED)
#define pente_store_shared(address, value) __atomic_store_n(address, value, __ATOMIC_RELAXED)

/* A member that takes no room, and starts its struct on a cache line. */
typedef struct {} __attribute__((aligned(64))) pente_cache_line;

/* pente_reserve gives zeroed, page-aligned memory that costs nothing until it is touched, or NULL. */
#ifdef _WIN32
/* Declared here as windows.h does, because its macros take plain words such as `near` and `far`. */
union _LARGE_INTEGER;
int QueryPerformanceCounter(union _LARGE_INTEGER *ticks);
int QueryPerformanceFrequency(union _LARGE_INTEGER *rate);
void *VirtualAlloc(void *address, size_t bytes, unsigned long kind, unsigned long protection);
int VirtualFree(void *address, size_t bytes, unsigned long kind);
enum { PENTE_MEM_COMMIT = 0x1000, PENTE_MEM_RESERVE = 0x2000, PENTE_MEM_RELEASE = 0x8000, PENTE_PAGE_READWRITE = 4 };
static inline double pente_clock(void) {
    int64_t ticks, rate;
    QueryPerformanceCounter((void *)&ticks), QueryPerformanceFrequency((void *)&rate);
    return (double)ticks / (double)rate;
}
#define pente_reserve(bytes) VirtualAlloc(NULL, bytes, PENTE_MEM_RESERVE | PENTE_MEM_COMMIT, PENTE_PAGE_READWRITE)
#define pente_release(memory, bytes) VirtualFree(memory, 0, PENTE_MEM_RELEASE)
#else
#include <sys/mman.h>
#include <time.h>
static inline double pente_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
static inline void *pente_reserve(size_t bytes) {
    void *memory = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}
#define pente_release(memory, bytes) munmap(memory, bytes)
#endif

#ifdef MADV_HUGEPAGE
#define pente_prefer_huge_pages(memory, bytes) madvise(memory, bytes, MADV_HUGEPAGE)
#else
#define pente_prefer_huge_pages(memory, bytes) ((void)0)
#endif

/* Clang's `flatten` goes only one call deep, which would leave most of a kernel in plain instructions. */
#ifdef __clang__
#undef CYTHON_INLINE
#define CYTHON_INLINE inline __attribute__((always_inline, unused))
#endif

/* PENTE_VECTORISE(f) compiles the plain loops of `void f(void *)` once for each vector level
   (0 plain, 1 AVX2, 2 AVX-512) and defines f_at(level, argument), which runs one of the copies. */
#ifdef __x86_64__
#include <cpuid.h>
/* Not __builtin_cpu_supports, which finds no features with the compiler that builds for Windows. */
static inline int pente_detect_vector_level(void) {
    const unsigned basic = bit_OSXSAVE | bit_FMA, avx2 = bit_AVX2 | bit_BMI | bit_BMI2;
    const unsigned avx512 = bit_AVX512F | bit_AVX512BW | bit_AVX512VL, avx_state = 0x06, avx512_state = 0xE6;
    unsigned a, b, c, d, saved_state;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & basic) != basic) return 0;
    /* The system must also save the wider registers. */
    __asm__ volatile("xgetbv" : "=a"(saved_state), "=d"(d) : "c"(0));
    if (!__get_cpuid_count(7, 0, &a, &b, &c, &d) || (b & avx2) != avx2 || (saved_state & avx_state) != avx_state) return 0;
    return (b & avx512) == avx512 && (saved_state & avx512_state) == avx512_state ? 2 : 1;
}
/* The answer is kept, because cpuid is slow in a virtual machine. */
static inline int pente_vector_level(void) {
    static int level = -1;
    if (pente_load_shared(&level) < 0) pente_store_shared(&level, pente_detect_vector_level());
    return pente_load_shared(&level);
}
#define pente_instruction_set(level) ((level) == 2 ? "AVX-512" : (level) == 1 ? "AVX2" : "SSE2")
#define PENTE_VECTORISE(f) \
    static inline __attribute__((always_inline)) void f(void *); \
    __attribute__((flatten, noinline)) static void f##_0(void *a) { f(a); } \
    __attribute__((flatten, target("avx2,fma,bmi,bmi2"))) static void f##_1(void *a) { f(a); } \
    __attribute__((flatten, target("avx512bw,avx512vl,fma,bmi,bmi2"))) static void f##_2(void *a) { f(a); } \
    static inline void f##_at(int level, void *a) { (level == 2 ? f##_2 : level == 1 ? f##_1 : f##_0)(a); }
#else
#define pente_vector_level() 0
#ifdef __ARM_NEON
#define pente_instruction_set(level) "NEON"
#else
#define pente_instruction_set(level) "generic"
#endif
#define PENTE_VECTORISE(f) static void f(void *); static void f##_at(int level, void *a) { f(a); }
#endif

#endif
