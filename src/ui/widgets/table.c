#include "ui/widgets/table.h"

#include "ui/widgets/pane.h"
#include "ui/widgets/rows.h"

#include <string.h>

enum { GUTTER = 2, WIDEST_WORD = 28, ROOMY = 110 };

void entry_set(struct entry *entry, struct phrase text, double order)
{
    text_add(&entry->text, text.text);
    entry->order = isnan(order) ? -INFINITY : order;
    if (!is_positive(order) && entry->role == ROLE_TEXT)
        entry->role = ROLE_MUTED;
}

int table_length(const struct scene *scene, enum pane_id id)
{
    return rows_current(scene, id)->length;
}

const void *table_selected(const struct scene *scene, enum pane_id id)
{
    const struct pane_state *state = rows_current(scene, id);
    return state->rows.count ? state->rows.items[state->cursor] : NULL;
}

void table_move(const struct scene *scene, enum pane_id id, int rows)
{
    struct pane_state *state = rows_current(scene, id);
    if (!state->rows.count)
        return;
    struct text identity = {0};
    state->cursor = CLAMP(state->cursor + rows, 0, state->length - 1);
    string_set(&state->selected,
               rows_identity(panes[id]->table, state->rows.items[state->cursor], &identity));
    text_free(&identity);
}

void table_rearrange(const struct scene *scene, enum pane_id id)
{
    rows_arrange(scene, id);
    table_move(scene, id, 0);
}

void table_select(const struct scene *scene, enum pane_id id, struct selection *out)
{
    const struct table *table = panes[id]->table;
    const void *row = table_selected(scene, id);
    struct text reason = {0};
    if (row)
        table->name(row, &out->text);
    else
        table->excuse(scene, &reason, &out->text);
    text_printf(&out->what, "the %s", !row ? "command" : table->noun ? table->noun : "name");
    text_free(&reason);
}

/* Gives their least widths to the columns that `room` is enough for. Returns what is left over. */
static int lay_columns(const struct table *table, const struct pane_state *state, int total,
                       int room, int *widths, int *gaps)
{
    int spare = total - 1;
    const struct column *previous = NULL;
    for (int i = 0; i < TABLE_COLUMNS; i++) {
        const struct column *column = &table->columns[i];
        widths[i] = gaps[i] = 0;
        if (!column->title || room < column->needs)
            continue;
        widths[i] = column->kind == COLUMN_WORD ? CLAMP(state->natural_widths[i], column->width,
                                                        MIN(WIDEST_WORD, total / 4))
                                                : column->width;
        gaps[i] =
            !previous ? GUTTER
            : total >= ROOMY || (previous->kind == COLUMN_NUMBER && column->kind != COLUMN_NUMBER)
                ? 2
                : 1;
        previous = column;
        spare -= widths[i] + gaps[i];
    }
    return spare;
}

/* The width that the columns are chosen for. */
static int room_for_columns(const struct table *table, const struct pane_state *state, int total)
{
    int widths[TABLE_COLUMNS], gaps[TABLE_COLUMNS],
        room = total, lacking = MIN(state->natural_widths[0], total / 3) - table->columns[0].width;
    while (table->names_first && room > total * 3 / 4 &&
           lay_columns(table, state, total, room, widths, gaps) < lacking)
        room--;
    return room;
}

/* A width of 0 is a column that is left out. `gaps` are before each column. */
static void measure_columns(const struct table *table, const struct pane_state *state, int total,
                            int *widths, int *gaps)
{
    int spare =
            lay_columns(table, state, total, room_for_columns(table, state, total), widths, gaps),
        last_name = -1, picture = -1;
    for (int i = 0; i < TABLE_COLUMNS; i++) {
        if (widths[i] && table->columns[i].kind == COLUMN_NAME)
            last_name = i;
        if (widths[i] && table->columns[i].kind == COLUMN_PICTURE)
            picture = i;
    }
    for (int name = 0; name <= last_name; name++) {
        if (table->columns[name].kind != COLUMN_NAME || !widths[name])
            continue;
        int wanted = picture < 0 && name == last_name
                         ? spare
                         : CLAMP(state->natural_widths[name] - widths[name], 0, MAX(spare, 0));
        wanted = MAX(wanted, 1 - widths[name]);
        widths[name] += wanted;
        spare -= wanted;
    }
    if (picture >= 0)
        widths[picture] = MAX(widths[picture] + spare, 0);
}

void table_sort_by_next(const struct scene *scene, enum pane_id id)
{
    struct pane_state *state = &scene->view->panes[id];
    const struct column *columns = panes[id]->table->columns;
    int width = room_for_columns(panes[id]->table, state,
                                 state->area.width - (panes[id]->title ? 2 : 0)),
        next = state->sort_column;
    while (next < TABLE_COLUMNS && columns[next].title &&
           (columns[next].needs > width || columns[next].kind == COLUMN_PICTURE))
        next++;
    state->sort_column = next < TABLE_COLUMNS && columns[next].title ? next + 1 : 0;
    state->reversed = false;
    table_rearrange(scene, id);
}

struct painter {
    const struct scene *scene;
    const struct table *table;
    struct canvas *canvas;
    int widths[TABLE_COLUMNS], gaps[TABLE_COLUMNS];
    struct entry entries[TABLE_COLUMNS];
};

static void draw_heading(struct painter *painter, const struct pane_state *state, struct rect line,
                         enum role role)
{
    canvas_fill(painter->canvas, line, L' ', role);
    for (int i = 0, x = line.x; i < TABLE_COLUMNS; x += painter->widths[i++]) {
        x += painter->gaps[i];
        const struct column *column = &painter->table->columns[i];
        int width = MIN(painter->widths[i], line.x + line.width - x);
        if (width < 1 || (column->kind == COLUMN_PICTURE && width < column->width))
            continue;
        bool sorted = state->sort_column == i + 1, number = column->kind == COLUMN_NUMBER;
        int used = (number ? canvas_text_right : canvas_text)(painter->canvas, x, line.y, width,
                                                              column->title, role);
        if (sorted)
            canvas_put(painter->canvas, x + (number ? width : used), line.y,
                       state->reversed == number ? L'▲' : L'▼', role);
    }
}

static void draw_row(struct painter *painter, const void *row, struct rect area, bool marked,
                     bool highlighted)
{
    struct canvas *canvas = painter->canvas;
    rows_describe(painter->scene, painter->table, row, painter->entries);
    if (highlighted)
        canvas_fill(canvas, (struct rect){area.x, area.y, area.width, 1}, L' ', ROLE_SELECTION);
    if (marked)
        canvas_put(canvas, area.x, area.y, L'▶', highlighted ? ROLE_SELECTION : ROLE_MUTED);
    for (int i = 0, x = area.x; i < TABLE_COLUMNS; x += painter->widths[i++]) {
        x += painter->gaps[i];
        enum column_kind kind = painter->table->columns[i].kind;
        const struct entry *entry = &painter->entries[i];
        struct rect place = {x, area.y, MIN(painter->widths[i], area.x + area.width - x),
                             area.height};
        if (place.width < 1)
            continue;
        if (kind == COLUMN_PICTURE) {
            canvas_fill(canvas, place, L' ', ROLE_TEXT);
            painter->table->paint(painter->scene, row, canvas, place);
            for (int j = 0; highlighted && canvas->shaded && j < place.width; j++) {
                struct cell *cell = canvas_cell(canvas, x + j, area.y);
                /* The terminal's own ink may not show on the selection's ground. */
                if (cell->role == ROLE_TEXT)
                    cell->role = ROLE_SELECTION;
                else
                    cell->ground = ROLE_SELECTION;
            }
        } else {
            (kind == COLUMN_NUMBER ? canvas_text_right : canvas_text)(
                canvas, x, area.y, place.width, text_string(&entry->text),
                highlighted ? ROLE_SELECTION : entry->role);
        }
    }
}

static void draw_plain_row(struct painter *painter, struct row_cache *cache, const void *row,
                           struct rect area)
{
    struct canvas *canvas = painter->canvas;
    struct cell *cells = canvas_cell(canvas, area.x, area.y);
    if (!painter->table->keeps_rows || !cells ||
        !canvas_cell(canvas, area.x + area.width - 1, area.y)) {
        draw_row(painter, row, area, false, false);
        return;
    }
    struct drawn_row *drawn = row_cache_drawn(cache, row);
    size_t size = (size_t)area.width * sizeof *cells;
    if (drawn->width == area.width && drawn->zone == painter->scene->zone &&
        drawn->shaded == canvas->shaded) {
        memcpy(cells, drawn->cells, size);
        return;
    }
    draw_row(painter, row, area, false, false);
    *drawn = (struct drawn_row){row, area.width, painter->scene->zone, canvas->shaded,
                                memcpy(xrealloc(drawn->cells, size), cells, size)};
}

struct excuse {
    struct text reason, command;
    int reason_lines, command_lines;
};

static struct excuse excuse_of(const struct scene *scene, enum pane_id id, int width)
{
    const struct text *filter = &scene->view->panes[id].filter;
    enum charset charset = scene->view->setup->charset;
    struct excuse excuse = {0};
    if (filter->length && scene->view->panes[id].cache.all.count)
        text_printf(&excuse.reason, "No row matches /%s. Esc clears the filter.", filter->bytes);
    else
        panes[id]->table->excuse(scene, &excuse.reason, &excuse.command);
    excuse.reason_lines = canvas_count_lines(text_string(&excuse.reason), width - 2, charset);
    excuse.command_lines = canvas_count_lines(text_string(&excuse.command), width - 2, charset);
    return excuse;
}

static void excuse_free(struct excuse *excuse)
{
    text_free(&excuse->reason);
    text_free(&excuse->command);
}

/* A command is shown whole or not at all. */
static void draw_excuse(const struct scene *scene, enum pane_id id, struct canvas *canvas,
                        struct rect area)
{
    struct excuse excuse = excuse_of(scene, id, area.width);
    bool whole = excuse.reason_lines + excuse.command_lines <= area.height;
    int kept = excuse.command_lines && area.height > 1;
    area = (struct rect){area.x + 1, area.y, area.width - 2, area.height - kept};
    int lines = canvas_paragraph(canvas, area, text_string(&excuse.reason), ROLE_MUTED);
    area = (struct rect){area.x, area.y + lines, area.width, area.height + kept - lines};
    if (excuse.command_lines)
        canvas_paragraph(canvas, area,
                         whole ? excuse.command.bytes
                               : "In this pane, z shows the command and y copies it.",
                         whole ? ROLE_COMMAND : ROLE_NOTE);
    excuse_free(&excuse);
}

static bool has_heading(enum pane_id id)
{
    return *panes[id]->table->columns->title;
}

int table_height(const struct scene *scene, enum pane_id id, int width)
{
    /* Before the filter, so that the panes do not jump about as it is typed. */
    size_t rows = rows_current(scene, id)->cache.all.count;
    if (rows)
        return (int)MIN(rows + has_heading(id), ANY_SIZE);
    struct excuse excuse = excuse_of(scene, id, width);
    excuse_free(&excuse);
    return excuse.reason_lines + excuse.command_lines + !panes[id]->title;
}

static struct painter painter_for(const struct scene *scene, enum pane_id id, struct canvas *canvas,
                                  int width)
{
    struct painter painter = {.scene = scene, .table = panes[id]->table, .canvas = canvas};
    measure_columns(painter.table, rows_measured(scene, id), width, painter.widths, painter.gaps);
    return painter;
}

static void draw_rows(struct painter *painter, struct pane_state *state, bool active, bool marked,
                      bool only_changed)
{
    struct rect area = state->rows_area;
    int top = pane_top(state);
    for (int i = top; i < MIN(state->length, top + state->page); i++) {
        if (only_changed && top == state->top && i != state->cursor && i != state->drawn_cursor)
            continue;
        struct rect place = {area.x, area.y + i - top, area.width, 1};
        if (only_changed)
            canvas_fill(painter->canvas, place, L' ', ROLE_TEXT);
        if (i == state->cursor)
            draw_row(painter, state->rows.items[i], place, marked, active);
        else
            draw_plain_row(painter, &state->cache, state->rows.items[i], place);
        if (i == top + state->page - 1 && i + 1 < state->length && !(i == state->cursor && marked))
            canvas_put(painter->canvas, place.x, place.y, L'▾', ROLE_MUTED);
    }
    state->top = top;
    state->drawn_cursor = state->cursor;
    rows_free_entries(painter->entries);
}

void table_draw_cursor(const struct scene *scene, enum pane_id id, struct canvas *canvas)
{
    struct pane_state *state = &scene->view->panes[id];
    struct painter painter = painter_for(scene, id, canvas, state->rows_area.width);
    draw_rows(&painter, state, true, true, true);
}

void table_draw(const struct scene *scene, enum pane_id id, bool active, struct canvas *canvas,
                struct rect area)
{
    struct pane_state *state = &scene->view->panes[id];
    struct painter painter = painter_for(scene, id, canvas, area.width);
    bool bare = !panes[id]->title;
    int heading = has_heading(id) && area.height > 1 && (state->length || bare);
    if (heading)
        draw_heading(&painter, state, (struct rect){area.x, area.y, area.width, 1},
                     bare ? ROLE_HEADER : ROLE_MUTED);
    area.y += heading;
    area.height -= heading;
    if (!state->length)
        draw_excuse(scene, id, canvas, area);

    state->rows_area = area;
    state->row_height = 1;
    state->page = MAX(area.height, 1);
    draw_rows(&painter, state, active, active || bare || painter.table->leads, false);
}
