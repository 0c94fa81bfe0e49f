/* libFuzzer's entry. FUZZ_TARGET names one of the targets. */
#include "targets.h"

#include "base/safe.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct fuzz_target *target;
    for (size_t i = 0; !target && i < fuzz_target_count; i++) {
        safe_init();
        if (same_name(fuzz_targets[i].name, getenv("FUZZ_TARGET")))
            target = &fuzz_targets[i];
    }
    if (!target)
        abort();
    struct text input = {0};
    text_add_bytes(&input, data, size);
    target->run(&input);
    text_free(&input);
    return 0;
}
