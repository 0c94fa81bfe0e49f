#include "explain/origin.h"

#include "explain/prefix.h"
#include "explain/vocabulary.h"

struct origin *origin_new(const struct line_label *label, struct summary *summary, enum zone zone)
{
    struct origin *origin = xcalloc(1, sizeof *origin);
    origin->label = *label;
    draft_init(&origin->draft, summary, label->id, zone);
    return origin;
}

void origin_free(struct origin *origin)
{
    origin_end_entry(origin);
    text_free(&origin->decoded);
    free(origin);
}

void origin_end_entry(struct origin *origin)
{
    if (origin->in_entry)
        draft_end_entry(&origin->draft);
    origin->in_entry = false;
}

static bool begins_entry(const struct origin *origin, enum line_shape shape)
{
    return shape == LINE_BEGINS || (shape == LINE_MESSAGE && origin->has_message) ||
           (shape == LINE_BODY && origin->draft.evidence.answer.said) ||
           (shape == LINE_THROWN && draft_is_whole(&origin->draft)) ||
           (shape == LINE_WRAPPED && !origin->draft.depth);
}

static void read_line(struct origin *origin, struct line line, enum line_shape shape)
{
    line_decode(&origin->decoded, line);
    const char *decoded = text_string(&origin->decoded);
    if (!origin->in_entry) {
        draft_begin_entry(&origin->draft, prefix_read(decoded).body);
        origin->has_message = false;
    }
    if (shape == LINE_THROWN)
        draft_begin_exception(&origin->draft);
    vocabulary_read(&origin->draft, decoded);
    origin->in_entry = true;
    origin->has_message |= shape == LINE_MESSAGE;
    origin->previous = line_last(line);
}

bool origin_continue(struct origin *origin, struct line line)
{
    if (!origin->in_entry)
        return false;
    enum line_shape shape = line_shape(line, origin->previous);
    if (begins_entry(origin, shape))
        origin_end_entry(origin);
    else
        read_line(origin, line, shape);
    return origin->in_entry;
}

void origin_read(struct origin *origin, struct line line)
{
    if (!origin_continue(origin, line))
        read_line(origin, line, line_shape(line, origin->previous));
}

void origin_read_rest(struct origin *origin, struct line rest)
{
    read_line(origin, rest, LINE_CONTINUES);
}
