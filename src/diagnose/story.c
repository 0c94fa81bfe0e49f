#include "diagnose/story.h"

#include <math.h>

void note(struct notes *notes, const char *format, ...)
{
    struct text sentence = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&sentence, format, arguments);
    va_end(arguments);
    *ARRAY_ADD(*notes) = text_take(&sentence);
}

struct advice *advise(struct story *story, const char *format, ...)
{
    struct advice *advice = ARRAY_ADD(story->advice);
    advice->throughput = NAN;
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&advice->text, format, arguments);
    va_end(arguments);
    return advice;
}

struct story story_of(const struct finding *finding, enum zone zone)
{
    struct story story = {.finding = finding, .zone = zone};
    tell_evidence(&story);
    tell_changes(&story);
    tell_advice(&story);
    return story;
}

static void notes_free(struct notes *notes)
{
    FOR_EACH (sentence, *notes)
        free(*sentence);
    free(notes->items);
}

void story_free(struct story *story)
{
    notes_free(&story->evidence);
    notes_free(&story->ruled_out);
    notes_free(&story->changes);
    FOR_EACH (advice, story->advice) {
        text_free(&advice->text);
        text_free(&advice->command);
        text_free(&advice->undo);
    }
    free(story->advice.items);
}
