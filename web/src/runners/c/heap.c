// Is linked with every program, to see an index that leaves a block from `malloc` or `new`.
//
// WebAssembly has memory at every low address, so `rows[-1][x]` would read zeros where a judge's
// machine crashes. Here each block has a gap behind it, and the allocator's header before it.

#include <malloc.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

void __minehint_assertion(const char *message);
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);
extern char __heap_base[];

enum { GAP_BYTES = 32, HEADER_BYTES = sizeof(size_t), FILLING = 0xF0 };
// FREED is only the first byte of a block, to see it freed again.
enum { OPEN, FREED, HEADER, GAP };

// What each byte at the start of the heap is.
static uint8_t *kinds;
static size_t watched;

// The end of the highest block so far.
static const char *top = __heap_base;

// An array of this size would fill the object file, and take minutes to compile.
__attribute__((constructor(101))) static void start_watching(void) {
    kinds = sbrk(WATCHED_BYTES);
    watched = WATCHED_BYTES;
}

static uint8_t kind_of(const char *address) {
    size_t at = (uintptr_t)address - (uintptr_t)__heap_base;
    return at < watched ? kinds[at] : OPEN;
}

static void mark(const char *start, const char *end, uint8_t kind) {
    size_t from = start - __heap_base, to = end - __heap_base;
    if (from >= to || to > watched) return;
    memset(kinds + from, kind, to - from);
    if (end > top) top = end;
}

// The compiler calls these before each of the program's own reads and writes.
#define CHECK(access, bytes)                                              \
    void __sanitizer_cov_##access##bytes(const char *start) {             \
        if (kind_of(start) > FREED || kind_of(start + bytes - 1) > FREED) \
            __minehint_assertion("heap-buffer-overflow");                 \
    }
CHECK(load, 1) CHECK(load, 2) CHECK(load, 4) CHECK(load, 8) CHECK(load, 16)
CHECK(store, 1) CHECK(store, 2) CHECK(store, 4) CHECK(store, 8) CHECK(store, 16)

// The library's writes, such as those of `scanf`, are not checked, but they leave their traces.
static void check_gaps(const char *start, const char *end) {
    for (const char *at = start; at < end && at < top; at++) {
        if (kind_of(at) == GAP && (uint8_t)*at != FILLING)
            __minehint_assertion("heap-buffer-overflow, at some point before");
    }
}

__attribute__((destructor(101))) static void check_all_gaps(void) {
    check_gaps(__heap_base, top);
}

// A size that is too large has to stay so.
static size_t with_gap(uint64_t size) {
    return size < SIZE_MAX - GAP_BYTES ? size + GAP_BYTES : SIZE_MAX;
}

static void *guard(char *block, size_t size) {
    if (!block) return NULL;
    char *gap = block + size, *end = block + malloc_usable_size(block);
    memset(gap, FILLING, end - gap);
    mark(block - HEADER_BYTES, block, HEADER);
    mark(block, block + 1, OPEN);
    mark(gap, end, GAP);
    return block;
}

static void *unguard(char *block) {
    if (!block) return NULL;
    if (kind_of(block) == FREED) __minehint_assertion("attempting double-free");
    char *end = block + malloc_usable_size(block);
    check_gaps(block, end);
    mark(block - HEADER_BYTES, end, OPEN);
    return block;
}

void *__wrap_malloc(size_t size) {
    return guard(__real_malloc(with_gap(size)), size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return guard(__real_calloc(1, with_gap((uint64_t)count * size)), count * size);
}

void *__wrap_realloc(void *block, size_t size) {
    return guard(__real_realloc(unguard(block), with_gap(size)), size);
}

void __wrap_free(char *block) {
    __real_free(unguard(block));
    if (block) mark(block, block + 1, FREED);
}
