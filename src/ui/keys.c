#include "ui/keys.h"

#include "base/alloc.h"

const struct binding bindings[ACTION_COUNT] = {
    [ACTION_UP] = {{PRESS_UP, 'k'}, "Up k", "up", "move up", ALWAYS, "Moving"},
    [ACTION_DOWN] = {{PRESS_DOWN, 'j'}, "Down j", "down", "move down"},
    [ACTION_PAGE_UP] = {{PRESS_PAGE_UP}, "PgUp", "page", "move up a page"},
    [ACTION_PAGE_DOWN] = {{PRESS_PAGE_DOWN}, "PgDn", "page", "move down a page"},
    [ACTION_FIRST] = {{'g', PRESS_HOME}, "g Home", "first", "go to the first row"},
    [ACTION_LAST] = {{'G', PRESS_END}, "G End", "last", "go to the last row"},
    [ACTION_OPEN] = {{PRESS_ENTER, PRESS_RIGHT}, "Enter", "open", "open the selected row"},
    [ACTION_BACK] = {{PRESS_ESCAPE, PRESS_LEFT, PRESS_BACKSPACE},
                     "Esc",
                     "back",
                     "go back, or unfilter"},
    [ACTION_NEXT_PANE] = {{PRESS_TAB}, "Tab", "pane", "go to the next pane"},
    [ACTION_PREVIOUS_PANE] = {{PRESS_BACK_TAB}, "Shift-Tab", "pane", "go to the previous pane"},
    [ACTION_ZOOM] = {{'z'}, "z", "enlarge", "enlarge or restore the pane"},
    [ACTION_WHY] = {{'w'}, "w", "why", "why, and what to do"},
    [ACTION_WALL] = {{'v'}, "v", "wall", "the war-room screen"},

    [ACTION_FILTER] = {{'/'}, "/", "filter", "filter rows by name", ALWAYS, "Viewing"},
    [ACTION_SORT] = {{'s'}, "s", "sort", "sort by the next column"},
    [ACTION_REVERSE] = {{'S'}, "S", "reverse", "reverse the order"},
    [ACTION_REGION] = {{'e'}, "e", "region", "show the next region"},
    [ACTION_WINDOW] = {{'W'}, "W", "window", "next window, 15m to 7d", LIVE_ONLY},
    [ACTION_ZONE] = {{'u'}, "u", "zone", "switch UTC and local time"},
    [ACTION_THEME] = {{'t'}, "t", "theme", "use the next theme"},

    [ACTION_PAUSE] = {{' '}, "Space", "pause", "pause the view, or play", ALWAYS, "Time"},
    [ACTION_EARLIER] = {{'['}, "[", "earlier", "go back a minute"},
    [ACTION_LATER] = {{']'}, "]", "later", "go forward a minute"},
    [ACTION_MUCH_EARLIER] = {{'{'}, "{", "earlier", "go back 15 minutes"},
    [ACTION_MUCH_LATER] = {{'}'}, "}", "later", "go forward 15 minutes"},
    [ACTION_ONSET] = {{'o'}, "o", "onset", "jump to the onset"},
    [ACTION_NOW] = {{'n'}, "n", "now", "return to now, or the end"},
    [ACTION_FASTER] = {{'+', '='}, "+", "faster", "play faster", REPLAY_ONLY},
    [ACTION_SLOWER] = {{'-'}, "-", "slower", "play slower", REPLAY_ONLY},

    [ACTION_COPY] = {{'y'}, "y", "copy", "copy key, query or command", ALWAYS, "Handing over"},
    [ACTION_COPY_SUMMARY] = {{'Y'}, "Y", "summary", "copy a Markdown summary"},
    [ACTION_COPY_REQUEST] = {{'K'}, "K", "KQL", "copy the pane's KQL or URL", LIVE_ONLY},
    [ACTION_SAVE] = {{'R'}, "R", "save", "save a recording so far", LIVE_ONLY},

    [ACTION_BILLED] = {{'B'}, "B", "billed query", "query Basic logs (billed)", LIVE_ONLY, "Other"},
    [ACTION_REFRESH] = {{'r'}, "r", "refresh", "refresh now", LIVE_ONLY},
    [ACTION_REDRAW] = {{PRESS_CONTROL_L}, "Ctrl-L", "redraw", "redraw the screen"},
    [ACTION_HELP] = {{'?', PRESS_F1}, "?", "help", "show this help"},
    [ACTION_QUIT] = {{'q'}, "q", "quit", "quit"},
};

bool binding_applies(enum action action, bool replaying)
{
    return bindings[action].availability != (replaying ? LIVE_ONLY : REPLAY_ONLY);
}

enum action action_for_key(int key, bool replaying)
{
    for (enum action action = 0; action < ACTION_COUNT && key; action++)
        for (size_t i = 0; i < COUNT_OF(bindings->keys); i++)
            if (bindings[action].keys[i] == key && binding_applies(action, replaying))
                return action;
    return ACTION_COUNT;
}
