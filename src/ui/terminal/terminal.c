#include "ui/terminal/terminal.h"

#include "base/clock.h"
#include "base/embedded.h"
#include "base/signals.h"

#include <curses.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <wctype.h>

/* Declared here because term.h defines macros named `lines`, `columns` and hundreds more. */
struct term;
int setupterm(const char *name, int fd, int *result);
struct term *set_curterm(struct term *description);
int del_curterm(struct term *description);

/* Long enough for the bytes of one arrow key to arrive together over SSH. */
enum { ESCAPE_DELAY_MS = 25, LARGEST_SIDE = 1000 };
enum { ENDING_GRACE_SECONDS = 2 };
/* A longer one is cheaper to erase than to write. */
enum { SHORT_GAP = 8 };

/* The terminal puts a mark on each side of pasted text. Above every code that curses gives out. */
enum { KEY_PASTE_BEGIN = 0x7000, KEY_PASTE_END };
/* A paste that falls silent for this long has lost its closing mark. */
enum { PASTE_SILENCE_MS = 3000 };

static struct {
    SCREEN *screen;
    bool colour, shaded;
    attr_t attributes[ROLE_COUNT];
    bool bare[ROLE_COUNT]; /* a space in that role looks like one in the text's */
    short inks[ROLE_COUNT], papers[ROLE_COUNT], grounds[ROLE_COUNT];
    short pairs[ROLE_COUNT][ROLE_COUNT], last_pair; /* of a role on a ground; 0 until it is used */
    struct canvas shown;
    struct termios modes_before;
    int64_t pasting_until_ms;
} terminal;

static void mark_pastes(bool on)
{
    fputs(on ? "\033[?2004h" : "\033[?2004l", stdout);
    fflush(stdout);
}

static void leave_screen(void)
{
    mark_pastes(false);
    endwin();
}

/* Without waiting for output, which may never drain. */
static void restore_modes(void)
{
    tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.modes_before);
}

/* Ctrl-S would freeze the screen on figures that look current. */
static void ignore_flow_control(void)
{
    struct termios modes;
    if (tcgetattr(STDOUT_FILENO, &modes) != 0)
        return;
    modes.c_iflag &= ~(tcflag_t)IXON;
    tcsetattr(STDOUT_FILENO, TCSANOW, &modes);
    def_prog_mode();
}

int terminal_count_colours(void)
{
    int found;
    if (setupterm(NULL, STDOUT_FILENO, &found) != OK)
        return -1;
    int colours = tigetnum("colors");
    del_curterm(set_curterm(NULL));
    return MAX(colours, 0);
}

void terminal_close(void)
{
    if (!terminal.screen)
        return;
    leave_screen();
    signals_limit_ending(0, NULL);
    delscreen(terminal.screen);
    free(terminal.shown.cells);
    memset(&terminal, 0, sizeof terminal);
}

void terminal_suspend(void)
{
    leave_screen();
    signal(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    signals_catch(SIGTSTP);
    mark_pastes(true);
}

static void on_crash(int number)
{
    leave_screen(); /* not safe in a handler, but the process is lost either way */
    raise(number);
}

static void guard_against_crashes(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(crashes); i++) {
        struct sigaction current;
        if (sigaction(crashes[i], NULL, &current) == 0 && current.sa_handler == SIG_DFL)
            sigaction(crashes[i],
                      &(struct sigaction){.sa_handler = on_crash, .sa_flags = (int)SA_RESETHAND},
                      NULL);
    }
    alloc_on_exhaustion(leave_screen);
}

/* Jump hosts often know nothing of the terminal at the other end, and some know of none at all.
 * Nearly every one of those speaks xterm, whose description is built in. */
static SCREEN *open_screen(void)
{
    FILE *input = isatty(STDIN_FILENO) ? stdin : stdout;
    if (terminal_count_colours() >= 0)
        return newterm(NULL, stdout, input);
    char *description = trimmed(embedded_text("xterm.terminfo"));
    setenv("TERMINFO", description, 1);
    free(description);
    return newterm("xterm-256color", stdout, input);
}

bool terminal_open(bool mouse, struct text *error)
{
    tcgetattr(STDOUT_FILENO, &terminal.modes_before);
    terminal.screen = open_screen();
    if (!terminal.screen) {
        text_add(error, "cannot start the screen on this terminal; set TERM=xterm, or use --once");
        return false;
    }
    guard_against_crashes();
    /* Until it has once been left and resumed, ncurses writes out each move of the cursor alone. */
    endwin();
    refresh();
    cbreak();
    noecho();
    ignore_flow_control();
    signals_limit_ending(ENDING_GRACE_SECONDS, restore_modes);
    curs_set(0);
    keypad(stdscr, TRUE);
    define_key("\033[200~", KEY_PASTE_BEGIN);
    define_key("\033[201~", KEY_PASTE_END);
    mark_pastes(true);
    nodelay(stdscr, TRUE);
    leaveok(stdscr, TRUE);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY_MS);
    if (mouse)
        mousemask(BUTTON1_PRESSED | BUTTON4_PRESSED | BUTTON5_PRESSED, NULL);
    mouseinterval(0);
    terminal.colour = is_empty(getenv("NO_COLOR")) && has_colors() && start_color() == OK;
    if (terminal.colour)
        use_default_colors();
    return true;
}

bool terminal_has_colour(void)
{
    return terminal.colour;
}

enum repertoire terminal_repertoire(enum charset charset)
{
    const char *name = getenv("TERM");
    if (charset == CHARSET_ASCII || matches(name, "^vt[0-9]"))
        return REPERTOIRE_ASCII;
    return has_prefix(name, "linux") ? REPERTOIRE_CONSOLE : REPERTOIRE_FULL;
}

static short colour_number(struct colour colour, struct colour of_text)
{
    if (colour.rich == COLOUR_OF_TEXT)
        colour = of_text;
    int number = MAX(COLORS >= 256 ? colour.rich : colour.basic, COLOUR_DEFAULT);
    if (number == COLOR_BLACK + 8 && COLORS <= 8)
        return COLOUR_DEFAULT; /* grey would become black */
    return (short)(number >= COLORS ? number % 8 : number);
}

static void forget_shown(void)
{
    terminal.shown.width = -1;
}

/* Roles of the same colours share a pair, or curses would send those colours again between them. */
static short pair_with(short ink, short paper)
{
    for (short pair = 1, its_ink, its_paper; pair <= terminal.last_pair; pair++)
        if (pair_content(pair, &its_ink, &its_paper) == OK && its_ink == ink && its_paper == paper)
            return pair;
    if (terminal.last_pair + 1 >= COLOR_PAIRS)
        return 0;
    init_pair(++terminal.last_pair, ink, paper);
    return terminal.last_pair;
}

static short pair_of(enum role role, enum role ground)
{
    short *pair = &terminal.pairs[role][ground];
    if (terminal.colour && !*pair)
        *pair =
            pair_with(terminal.inks[role], (short)(ground == ROLE_TEXT ? terminal.papers[role]
                                                                       : terminal.grounds[ground]));
    return (short)(*pair ? *pair : terminal.pairs[role][ROLE_TEXT]);
}

bool terminal_use_theme(const struct theme *theme)
{
    static const attr_t attributes[] = {A_BOLD, A_DIM, A_UNDERLINE, A_REVERSE};
    const struct style *text = &theme->styles[ROLE_TEXT];
    for (int role = 0; role < ROLE_COUNT; role++) {
        const struct style *style = &theme->styles[role];
        terminal.attributes[role] = A_NORMAL;
        for (size_t i = 0; i < COUNT_OF(attributes); i++)
            terminal.attributes[role] |= style->attributes & 1U << i ? attributes[i] : 0;
        short ink = colour_number(style->foreground, text->foreground),
              paper = colour_number(style->background, text->background);
        terminal.inks[role] = ink;
        terminal.grounds[role] = (short)(style->background.rich == COLOUR_OF_TEXT ? ink : paper);
        terminal.papers[role] = paper;
        terminal.bare[role] = paper == terminal.papers[ROLE_TEXT] &&
                              !(terminal.attributes[role] & (A_UNDERLINE | A_REVERSE));
    }
    memset(terminal.pairs, 0, sizeof terminal.pairs);
    terminal.last_pair = 0;
    /* Before any on a ground, which may find none left. */
    for (enum role role = 0; role < ROLE_COUNT; role++)
        pair_of(role, ROLE_TEXT);
    bkgdset(' ' | (chtype)COLOR_PAIR(pair_of(ROLE_TEXT, ROLE_TEXT)));
    forget_shown();
    terminal.shaded = terminal.colour && COLORS >= 256 && theme_has_shades(theme);
    return terminal.shaded;
}

void terminal_refit(void)
{
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row && size.ws_col)
        resizeterm(MIN(size.ws_row, LARGEST_SIDE), MIN(size.ws_col, LARGEST_SIDE));
    clearok(curscr, TRUE);
    forget_shown();
}

void terminal_prepare(struct canvas *canvas)
{
    canvas_reset(canvas, COLS, LINES);
}

static bool same_cell(const struct cell *a, const struct cell *b)
{
    return !memcmp(a, b, sizeof *a);
}

static bool is_bare(const struct cell *cell)
{
    return terminal.bare[cell->role] && cell->ground == ROLE_TEXT && !cell->marks[0];
}

/* Changes of colour are most of a frame's cost, and a short gap between words needs none. */
static void colour_gaps(struct cell *row, int width)
{
    for (int x = 1; x < width; x++) {
        int first = x;
        while (x < width && row[x].character == L' ' && is_bare(&row[x]))
            x++;
        bool joins = x - first <= SHORT_GAP && x < width && is_bare(&row[first - 1]);
        for (int i = first; i < x; i++)
            row[i].role = joins ? row[first - 1].role : ROLE_TEXT;
    }
}

static void send_run(const struct cell *cells, int first, int end, int y)
{
    cchar_t row[LARGEST_SIDE];
    int count = 0;
    for (int x = first; x < end && count < LARGEST_SIDE; x++) {
        const struct cell *cell = &cells[x];
        wchar_t characters[] = {cell->character, cell->marks[0], cell->marks[1], L'\0'};
        if (!cell->character)
            continue;
        if (count && same_cell(cell, cell - 1))
            row[count] = row[count - 1];
        else
            setcchar(&row[count], characters, terminal.attributes[cell->role],
                     pair_of(cell->role, cell->ground), NULL);
        count++;
    }
    mvadd_wchnstr(y, first, row, count);
}

static void send_changes(const struct cell *now, const struct cell *before, int width, int y)
{
    for (int x = 0; x < width; x++) {
        if (same_cell(&now[x], &before[x]))
            continue;
        /* Both halves of a wide character go together. */
        int first = x - (x > 0 && !now[x].character);
        while (x < width && (!same_cell(&now[x], &before[x]) || !now[x].character))
            x++;
        send_run(now, first, x, y);
    }
}

void terminal_show(struct canvas *canvas)
{
    bool whole = canvas->width != terminal.shown.width || canvas->height != terminal.shown.height;
    size_t row_size = (size_t)canvas->width * sizeof(struct cell);
    if (whole)
        canvas_reset(&terminal.shown, canvas->width, canvas->height);
    for (int y = 0; y < canvas->height && canvas->width; y++) {
        struct cell *now = canvas_cell(canvas, 0, y), *before = canvas_cell(&terminal.shown, 0, y);
        if (!whole && !memcmp(now, before, row_size))
            continue;
        colour_gaps(now, canvas->width);
        if (whole)
            send_run(now, 0, canvas->width, y);
        else
            send_changes(now, before, canvas->width, y);
        memcpy(before, now, row_size);
    }
    refresh();
}

static struct press mouse_press(void)
{
    MEVENT event;
    if (getmouse(&event) != OK)
        return (struct press){0};
    int key = event.bstate & BUTTON4_PRESSED   ? PRESS_UP
              : event.bstate & BUTTON5_PRESSED ? PRESS_DOWN
              : event.bstate & BUTTON1_PRESSED ? PRESS_CLICK
                                               : 0;
    return (struct press){key, event.x, event.y};
}

static int function_key(wint_t code)
{
    switch (code) {
    case KEY_UP: return PRESS_UP;
    case KEY_DOWN: return PRESS_DOWN;
    case KEY_LEFT: return PRESS_LEFT;
    case KEY_RIGHT: return PRESS_RIGHT;
    case KEY_HOME: return PRESS_HOME;
    case KEY_END: return PRESS_END;
    case KEY_PPAGE: return PRESS_PAGE_UP;
    case KEY_NPAGE: return PRESS_PAGE_DOWN;
    case KEY_BTAB: return PRESS_BACK_TAB;
    case KEY_ENTER: return PRESS_ENTER;
    case KEY_BACKSPACE: return PRESS_BACKSPACE;
    case KEY_F(1): return PRESS_F1;
    default: return 0;
    }
}

/* A sequence that the terminal's description lacks arrives as Esc, `[` and more, and each of those
 * would do something. Arrows sent the other way than described are the usual case. */
static int key_after_escape(void)
{
    wint_t code;
    int kind = get_wch(&code);
    if (kind == ERR)
        return PRESS_ESCAPE;
    if (kind != OK || (code != '[' && code != 'O')) {
        if (kind == OK)
            unget_wch((wchar_t)code);
        else
            ungetch((int)code);
        return PRESS_ESCAPE;
    }
    while (get_wch(&code) == OK && (code < '@' || code > '~'))
        continue;
    const char *letters = "ABDCHF",
               *found = code > ' ' && code <= '~' ? strchr(letters, (int)code) : NULL;
    return found ? PRESS_UP + (int)(found - letters) : 0;
}

enum input terminal_read(struct press *press)
{
    wint_t code;
    int kind = get_wch(&code);
    *press = (struct press){0};
    if (kind == ERR)
        return INPUT_NONE;
    bool begins = kind == KEY_CODE_YES && code == KEY_PASTE_BEGIN,
         ends = kind == KEY_CODE_YES && code == KEY_PASTE_END;
    if (begins || real_ms() < terminal.pasting_until_ms) {
        terminal.pasting_until_ms = ends ? 0 : real_ms() + PASTE_SILENCE_MS;
        press->key = kind == OK && iswprint(code) ? (int)code : 0;
        return INPUT_PASTED;
    }
    if (kind == KEY_CODE_YES && code == KEY_MOUSE)
        *press = mouse_press();
    else if (kind == KEY_CODE_YES)
        press->key = function_key(code);
    else
        press->key = code == PRESS_ESCAPE ? key_after_escape()
                     : code == '\r'       ? PRESS_ENTER
                     : code == '\b'       ? PRESS_BACKSPACE
                                          : (int)code;
    return INPUT_KEY;
}

void terminal_bell(void)
{
    beep();
}
