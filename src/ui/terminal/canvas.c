#include "ui/terminal/canvas.h"

#include <math.h>
#include <string.h>

/* Each drawing character, then what the Linux console's font has for it, then ASCII. */
static const wchar_t *const repertoires[] = {
    [REPERTOIRE_FULL] = L"─│╭╮╰╯┄┤█▁▂▃▄▅▆▇░▒▓·…▶▲▼◆›×■┊▾",
    [REPERTOIRE_CONSOLE] = L"─│┌┐└┘-┤█__▄▄▄▄█░▒▓·~>^v*>x■|v",
    [REPERTOIRE_ASCII] = L"-|++++-|#__.oo##:+%.~>^v*>x#:v",
};

void canvas_reset(struct canvas *canvas, int width, int height)
{
    canvas->width = MAX(width, 0);
    canvas->height = MAX(height, 0);
    size_t count = (size_t)canvas->width * (size_t)canvas->height;
    canvas->cells = xrealloc(canvas->cells, count * sizeof *canvas->cells);
    canvas_clear(canvas, (struct rect){0, 0, canvas->width, canvas->height});
}

void canvas_clear(struct canvas *canvas, struct rect area)
{
    struct cell *first = canvas_cell(canvas, area.x, area.y);
    for (int x = 0; first && x < area.width; x++)
        first[x] = (struct cell){.character = L' '};
    for (int y = 1; first && y < area.height; y++)
        memcpy(canvas_cell(canvas, area.x, area.y + y), first, (size_t)area.width * sizeof *first);
}

enum charset canvas_charset(const struct canvas *canvas)
{
    return canvas->repertoire == REPERTOIRE_ASCII ? CHARSET_ASCII : CHARSET_UTF8;
}

struct cell *canvas_cell(const struct canvas *canvas, int x, int y)
{
    return x >= 0 && x < canvas->width && y >= 0 && y < canvas->height
               ? &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x]
               : NULL;
}

static inline void set_cell(struct canvas *canvas, int x, int y, wchar_t character, enum role role)
{
    struct cell *cell = canvas_cell(canvas, x, y);
    if (!cell)
        return;
    /* Half a wide character cannot be shown. */
    if (!cell->character && character && x > 0)
        cell[-1] = (struct cell){.character = L' ', .role = cell[-1].role};
    if (x + 1 < canvas->width && !cell[1].character)
        cell[1].character = L' ';
    *cell = (struct cell){.character = character, .role = role};
}

void canvas_put(struct canvas *canvas, int x, int y, wchar_t character, enum role role)
{
    const wchar_t *drawing = canvas->repertoire == REPERTOIRE_FULL
                                 ? NULL
                                 : wcschr(repertoires[REPERTOIRE_FULL], character);
    set_cell(canvas, x, y,
             drawing ? repertoires[canvas->repertoire][drawing - repertoires[REPERTOIRE_FULL]]
                     : character,
             role);
}

void canvas_put_over(struct canvas *canvas, int x, int y, wchar_t character, enum role role,
                     enum role ground)
{
    struct cell *cell = canvas_cell(canvas, x, y);
    canvas_put(canvas, x, y, character, role);
    if (cell && canvas->shaded)
        cell->ground = ground;
}

wchar_t canvas_eighths(int eighths)
{
    return L"▁▂▃▄▅▆▇█"[CLAMP(eighths, 1, 8) - 1];
}

void canvas_fill(struct canvas *canvas, struct rect area, wchar_t character, enum role role)
{
    int first = MAX(area.x, 0), last = MIN(area.x + area.width, canvas->width) - 1;
    for (int y = area.y; y < area.y + area.height && first <= last; y++) {
        struct cell *row = canvas_cell(canvas, 0, y);
        /* Only the ends can cut a wide character in two. */
        canvas_put(canvas, first, y, character, role);
        if (last > first)
            canvas_put(canvas, last, y, character, role);
        for (int x = first + 1; row && x < last; x++)
            row[x] = row[last];
    }
}

static void put_symbol(struct canvas *canvas, int x, int y, const struct symbol *symbol,
                       enum role role)
{
    if (!symbol->character) {
        for (int i = 0; i < symbol->width; i++)
            set_cell(canvas, x + i, y, (wchar_t)symbol->escape[i], role);
        return;
    }
    set_cell(canvas, x, y, symbol->character, role);
    if (symbol->width == 2)
        set_cell(canvas, x + 1, y, 0, role);
}

static void add_mark(struct cell *base, wchar_t mark)
{
    int free_place = 0;
    while (base && free_place < MARKS_PER_CELL && base->marks[free_place])
        free_place++;
    if (base && free_place < MARKS_PER_CELL)
        base->marks[free_place] = mark;
}

int canvas_text(struct canvas *canvas, int x, int y, int width, const char *text, enum role role)
{
    struct cell *base = NULL;
    int used = 0;
    width = x < 0 ? 0 : MIN(width, canvas->width - x);
    while (*text && width > 0) {
        struct symbol symbol = safe_symbol(text, canvas_charset(canvas));
        text += symbol.bytes;
        if (!symbol.width) {
            add_mark(base, symbol.character);
        } else if (used + symbol.width > width) {
            canvas_put(canvas, x + MIN(used, width - 1), y, L'…', role);
            return MIN(used + 1, width);
        } else {
            put_symbol(canvas, x + used, y, &symbol, role);
            base = canvas_cell(canvas, x + used, y);
            used += symbol.width;
        }
    }
    return used;
}

int canvas_text_right(struct canvas *canvas, int x, int y, int width, const char *text,
                      enum role role)
{
    int spare = width - safe_width(text, canvas_charset(canvas));
    return canvas_text(canvas, x + MAX(spare, 0), y, width - MAX(spare, 0), text, role);
}

int canvas_paragraph(struct canvas *canvas, struct rect area, const char *text, enum role role)
{
    int lines = 0;
    for (; *text && lines < area.height && area.width > 0; lines++) {
        size_t length = lines == area.height - 1
                            ? strlen(text)
                            : safe_line_length(text, area.width, canvas_charset(canvas));
        char *line = xstrndup(text, length);
        canvas_text(canvas, area.x, area.y + lines, area.width, line, role);
        free(line);
        text += length + strspn(text + length, " ");
    }
    return lines;
}

int canvas_count_lines(const char *text, int width, enum charset charset)
{
    int lines = 0;
    for (; *text; lines++) {
        text += safe_line_length(text, MAX(width, 1), charset);
        text += strspn(text, " ");
    }
    return lines;
}

void canvas_box(struct canvas *canvas, struct rect area, enum role role)
{
    int right = area.x + area.width - 1, bottom = area.y + area.height - 1;
    canvas_fill(canvas, (struct rect){area.x, area.y, area.width, 1}, L'─', role);
    canvas_fill(canvas, (struct rect){area.x, bottom, area.width, 1}, L'─', role);
    canvas_fill(canvas, (struct rect){area.x, area.y, 1, area.height}, L'│', role);
    canvas_fill(canvas, (struct rect){right, area.y, 1, area.height}, L'│', role);
    canvas_put(canvas, area.x, area.y, L'╭', role);
    canvas_put(canvas, right, area.y, L'╮', role);
    canvas_put(canvas, area.x, bottom, L'╰', role);
    canvas_put(canvas, right, bottom, L'╯', role);
}

/* Anything above zero shows. */
static int eighths_of(double share, int cells)
{
    return share > 0 ? (int)fmax(1, round(fmin(share, 1) * cells * 8)) : 0;
}

void canvas_column(struct canvas *canvas, struct rect area, double share, enum role role)
{
    for (int left = eighths_of(share, area.height), y = area.height - 1; left > 0 && y >= 0;
         left -= 8, y--)
        canvas_fill(canvas, (struct rect){area.x, area.y + y, area.width, 1}, canvas_eighths(left),
                    role);
}

/* The shade of a row among so many, so that the top one has the last. */
static enum role ramp_role(enum role ramp, int row, int rows)
{
    return (enum role)((int)ramp + RAMP_SHADES - 1 - (rows - 1 - row) * RAMP_SHADES / MAX(rows, 1));
}

void canvas_meter(struct canvas *canvas, struct rect area, struct meter meter)
{
    int left = eighths_of(meter.share, area.height), rows = (left + 7) / 8,
        calm = isinf(meter.calm) ? area.height : MIN((int)(meter.calm * area.height), rows - 1);
    for (int row = 0; row < rows; row++, left -= 8)
        canvas_fill(canvas, (struct rect){area.x, area.y + area.height - 1 - row, area.width, 1},
                    canvas_eighths(MIN(left, 8 - meter.striped)),
                    row < calm ? ramp_role(ROLE_CALM_RAMP, row, calm)
                               : ramp_role(ROLE_ALARM_RAMP, row - calm, area.height - calm));
}

void canvas_column_in_front(struct canvas *canvas, struct rect area, double share, enum role role)
{
    for (int left = eighths_of(share, area.height), y = area.y + area.height - 1;
         left > 0 && y >= area.y; left -= 8, y--) {
        const struct cell *behind = canvas_cell(canvas, area.x, y);
        if (behind && canvas->shaded)
            canvas_put_over(canvas, area.x, y, canvas_eighths(left), role,
                            behind->character == L'█' ? behind->role : ROLE_TEXT);
        else if (left >= 4)
            canvas_put(canvas, area.x, y, L'▒', role);
    }
}
