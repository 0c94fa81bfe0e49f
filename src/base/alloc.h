/* Allocation that cannot fail, growable arrays and reference counts. */
#ifndef TOP429_BASE_ALLOC_H
#define TOP429_BASE_ALLOC_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX((low), MIN((value), (high)))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define NEVER_NULL __attribute__((returns_nonnull))

/* `tidy_up` runs before the process ends for lack of memory. */
void alloc_on_exhaustion(void (*tidy_up)(void));
NEVER_NULL void *alloc_check(void *memory);

NEVER_NULL void *xcalloc(size_t count, size_t size);
NEVER_NULL void *xrealloc(void *memory, size_t size);
NEVER_NULL char *xstrndup(const char *text, size_t length);
NEVER_NULL char *xformat(const char *format, ...) PRINTF_LIKE(1);
/* NULL is copied as NULL. */
char *xstrdup(const char *text);
/* Frees `*slot` and stores a copy of `text` there. */
void string_set(char **slot, const char *text);

/* A zeroed ARRAY is empty. ARRAY_ADD appends a zeroed item and gives its address. */
#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    } /* NOLINT(bugprone-macro-parentheses) */
#define ARRAY_ADD(array)                                                         \
    ((array).items = array_grow((array).items, (array).count, &(array).capacity, \
                                sizeof(__typeof__(*(array).items))),             \
     &(array).items[(array).count++])
#define ARRAY_SORT(array, compare) \
    array_sort((array).items, (array).count, sizeof(__typeof__(*(array).items)), compare)
#define FOR_EACH(item, array)                                \
    for (__typeof__(*(array).items) *(item) = (array).items; \
         (item) && (item) < (array).items + (array).count; (item)++)

NEVER_NULL void *array_grow(void *items, size_t count, size_t *capacity, size_t size);
void array_sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* Counts the owners besides the first, so a zeroed object has one owner. */
typedef atomic_int refcount;
void refcount_retain(refcount *count);
/* True when the last owner has let go. */
bool refcount_release(refcount *count);

#endif
