#include "ui/keys.h"

#include "base/alloc.h"

const struct binding bindings[ACTION_COUNT] = {
    [ACTION_UP] = {{PRESS_UP, 'k'}, ALWAYS, "Up k", "up", "move up", "Moving"},
    [ACTION_DOWN] = {{PRESS_DOWN, 'j'}, ALWAYS, "Down j", "down", "move down"},
    [ACTION_PAGE_UP] = {{PRESS_PAGE_UP}, ALWAYS, "PgUp", "page", "move up a page"},
    [ACTION_PAGE_DOWN] = {{PRESS_PAGE_DOWN}, ALWAYS, "PgDn", "page", "move down a page"},
    [ACTION_FIRST] = {{'g', PRESS_HOME}, ALWAYS, "g Home", "first", "go to the first row"},
    [ACTION_LAST] = {{'G', PRESS_END}, ALWAYS, "G End", "last", "go to the last row"},
    [ACTION_OPEN] = {{PRESS_ENTER, PRESS_RIGHT}, ALWAYS, "Enter", "open", "open the selected row"},
    [ACTION_BACK] = {{PRESS_ESCAPE, PRESS_LEFT, PRESS_BACKSPACE},
                     ALWAYS,
                     "Esc",
                     "back",
                     "go back, or unfilter"},
    [ACTION_NEXT_PANE] = {{PRESS_TAB}, ALWAYS, "Tab", "pane", "go to the next pane"},
    [ACTION_PREVIOUS_PANE] =
        {{PRESS_BACK_TAB}, ALWAYS, "Shift-Tab", "pane", "go to the previous pane"},
    [ACTION_JUMP] = {{'1'}, ALWAYS, "0-9", "pane", "go to a pane by its number"},
    [ACTION_ZOOM] = {{'z'}, ALWAYS, "z", "enlarge", "enlarge or restore the pane"},
    [ACTION_WHY] = {{'w'}, ALWAYS, "w", "why", "why, and what to do"},
    [ACTION_WALL] = {{'v'}, ALWAYS, "v", "wall", "the war-room screen"},

    [ACTION_FILTER] = {{'/'}, ALWAYS, "/", "filter", "filter rows by name", "Viewing"},
    [ACTION_SORT] = {{'s'}, ALWAYS, "s", "sort", "sort by the next column"},
    [ACTION_REVERSE] = {{'S'}, ALWAYS, "S", "reverse", "reverse the order"},
    [ACTION_REGION] = {{'e'}, ALWAYS, "e", "region", "show the next region"},
    [ACTION_STACK] = {{'c'}, ALWAYS, "c", "stack", "RU by client or operation"},
    [ACTION_MORE] = {{'+', '='}, WHAT_IF_ONLY, "+", "what if", "on Why: try more RU/s"},
    [ACTION_LESS] = {{'-'}, WHAT_IF_ONLY, "-", "less", "on Why: try fewer RU/s"},
    [ACTION_WINDOW] = {{'W'}, LIVE_ONLY, "W", "window", "next window, 15m to 7d"},
    [ACTION_ZONE] = {{'u'}, ALWAYS, "u", "zone", "switch UTC and local time"},
    [ACTION_THEME] = {{'t'}, ALWAYS, "t", "theme", "use the next theme"},

    [ACTION_PAUSE] = {{' '}, ALWAYS, "Space", "pause", "pause the view, or play", "Time"},
    [ACTION_EARLIER] = {{'['}, ALWAYS, "[", "earlier", "go back a minute"},
    [ACTION_LATER] = {{']'}, ALWAYS, "]", "later", "go forward a minute"},
    [ACTION_MUCH_EARLIER] = {{'{'}, ALWAYS, "{", "earlier", "go back 15 minutes"},
    [ACTION_MUCH_LATER] = {{'}'}, ALWAYS, "}", "later", "go forward 15 minutes"},
    [ACTION_ONSET] = {{'o'}, ALWAYS, "o", "onset", "jump to the onset"},
    [ACTION_NOW] = {{'n'}, ALWAYS, "n", "now", "return to now, or the end"},
    [ACTION_FASTER] = {{'+', '='}, REPLAY_ONLY, "+", "faster", "play faster"},
    [ACTION_SLOWER] = {{'-'}, REPLAY_ONLY, "-", "slower", "play slower"},

    [ACTION_COPY] = {{'y'}, ALWAYS, "y", "copy", "copy key, query or command", "Handing over"},
    [ACTION_COPY_SUMMARY] = {{'Y'}, ALWAYS, "Y", "summary", "copy a Markdown summary"},
    [ACTION_COPY_REQUEST] = {{'K'}, LIVE_ONLY, "K", "KQL", "copy the pane's KQL or URL"},
    [ACTION_SAVE] = {{'R'}, LIVE_ONLY, "R", "save", "save a recording so far"},

    [ACTION_BILLED] = {{'B'}, LIVE_ONLY, "B", "billed query", "query Basic logs (billed)", "Other"},
    [ACTION_REFRESH] = {{'r'}, LIVE_ONLY, "r", "refresh", "refresh now"},
    [ACTION_REDRAW] = {{PRESS_CONTROL_L}, ALWAYS, "Ctrl-L", "redraw", "redraw the screen"},
    [ACTION_HELP] = {{'?', PRESS_F1}, ALWAYS, "?", "help", "show this help"},
    [ACTION_QUIT] = {{'q'}, ALWAYS, "q", "quit", "quit"},
};

bool binding_applies(enum action action, bool replaying)
{
    return bindings[action].availability != (replaying ? LIVE_ONLY : REPLAY_ONLY);
}

enum action action_for_key(int key, bool replaying, bool what_if)
{
    if (key >= '0' && key <= '9')
        return ACTION_JUMP;
    for (enum action action = 0; action < ACTION_COUNT && key; action++)
        for (size_t i = 0; i < COUNT_OF(bindings->keys); i++)
            if (bindings[action].keys[i] == key && binding_applies(action, replaying) &&
                (what_if || bindings[action].availability != WHAT_IF_ONLY))
                return action;
    return ACTION_COUNT;
}
