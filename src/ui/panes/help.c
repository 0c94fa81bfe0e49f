#include "ui/keys.h"
#include "ui/widgets/page.h"
#include "ui/widgets/pane.h"

enum { KEY_WIDTH = 10, COLUMN_WIDTH = 39 };

static void add_legend(const struct thresholds *limits, struct page *page)
{
    char *full = xformat("of the window, minutes at %s or more", format_percent(limits->full).text),
         *heat =
             xformat("cool under %s, warm from %s, full from %s",
                     format_percent(limits->clear_room / 2).text,
                     format_percent(limits->clear_room).text, format_percent(limits->full).text),
         *line = xformat("the limit; or %s refused, which is still healthy",
                         format_percent(limits->healthy_ratio).text);
    const char *const legend[][2] = {
        {"429%", "attempts refused in the last five finished minutes"},
        {"DELAYED", "operations refused, then served"},
        {"FAILED", "operations never served, by 429s or errors"},
        {"ERR%", "time-outs, 5xx and 403"},
        {"ms", "server-side latency"},
        {"LIMIT", "RU/s a region; * shared, ^ autoscale maximum"},
        {"PEAK", "busiest second of the hottest partition"},
        {"FULL", full},
        {"RU%", "a query's or client's part of the container's RU"},
        {"BUDGET", "RU/s of the key's range"},
        {"PEAK/s", "RU in the key's busiest second"},
        {"SHARE", "a key's part of its range's RU in the last five logged minutes"},
        {"~", "an estimate; refused RU counts each retry"},
        {"Heat", heat},
        {"Dashes", line},
        {"Dots", "minutes that Azure is still filling; not counted"},
        {"Crosses", "minutes with no data"},
        {"Marks", "the onset is a triangle; a change, split or failover is a diamond"},
    };
    page_add_heading(page, "Reading the screen");
    for (size_t i = 0; i < COUNT_OF(legend); i++)
        page_add(page, legend[i][0], KEY_WIDTH, legend[i][1], ROLE_TEXT);
    free(full);
    free(heat);
    free(line);
}

static void compose_help(const struct scene *scene, struct page *page)
{
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        const struct binding *binding = &bindings[action];
        if (binding->heading)
            page_add_heading(page, binding->heading);
        if (binding_applies(action, scene->view->setup->recorded))
            page_add(page, binding->label, KEY_WIDTH, binding->help, ROLE_TEXT)->lead_role =
                ROLE_KEY;
    }
    if (scene->diagnosis)
        add_legend(scene->diagnosis->metadata.whole->thresholds, page);
}

const struct pane help_pane = {"Help", .compose = compose_help, .column_width = COLUMN_WIDTH};
