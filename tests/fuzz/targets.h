/* One target for everything that top429 decodes. libFuzzer drives them in `make fuzz`, and the unit
 * suite runs each over the inputs that are kept in corpus/. */
#ifndef TOP429_TESTS_FUZZ_TARGETS_H
#define TOP429_TESTS_FUZZ_TARGETS_H

#include "base/text.h"

struct fuzz_target {
    const char *name;
    /* True if the input was accepted. */
    bool (*run)(const struct text *input);
};

extern const struct fuzz_target fuzz_targets[];
extern const size_t fuzz_target_count;

#endif
