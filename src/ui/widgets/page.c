#include "ui/widgets/page.h"

#include <string.h>

/* Longer lines are hard to read. */
enum { MARGIN = 1, WIDEST = 120, MOST_COLUMNS = 3 };

struct paragraph *page_add(struct page *page, const char *lead, int indent, const char *text,
                           enum role role)
{
    struct paragraph *paragraph = ARRAY_ADD(*page);
    *paragraph = (struct paragraph){
        xstrdup(or_empty(lead)), xstrdup(or_empty(text)), NULL, NULL, ROLE_MUTED, role, indent};
    return paragraph;
}

struct paragraph *page_add_fact(struct page *page, const char *label, const char *format, ...)
{
    struct text fact = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&fact, format, arguments);
    va_end(arguments);
    struct paragraph *paragraph = page_add(page, label, FACT_INDENT, fact.bytes, ROLE_TEXT);
    text_free(&fact);
    return paragraph;
}

struct paragraph *page_add_command(struct page *page, const char *lead, int indent,
                                   const char *text, const char *what)
{
    struct paragraph *paragraph = page_add(page, lead, indent, text, ROLE_COMMAND);
    paragraph->what = what;
    return paragraph;
}

void page_add_heading(struct page *page, const char *heading)
{
    if (page->count)
        page_add(page, NULL, 0, NULL, ROLE_TEXT);
    page_add(page, NULL, 0, heading, ROLE_TITLE);
}

struct line {
    const struct paragraph *paragraph;
    const char *start;
    size_t length;
};

struct flow {
    struct page page;
    ARRAY(struct line) lines;
};

static struct flow flow_of(const struct scene *scene, enum pane_id id, int width)
{
    struct flow flow = {0};
    panes[id]->compose(scene, &flow.page);
    FOR_EACH (paragraph, flow.page) {
        const char *rest = paragraph->text;
        do {
            size_t length = safe_line_length(rest, MAX(width - paragraph->indent, 1),
                                             scene->view->setup->charset);
            *ARRAY_ADD(flow.lines) = (struct line){paragraph, rest, length};
            rest += length + strspn(rest + length, " ");
        } while (*rest);
    }
    return flow;
}

static void flow_free(struct flow *flow)
{
    FOR_EACH (paragraph, flow->page) {
        free(paragraph->lead);
        free(paragraph->text);
        free(paragraph->copy);
    }
    free(flow->page.items);
    free(flow->lines.items);
}

static void draw_line(struct canvas *canvas, const struct line *line, int x, int y, int width)
{
    const struct paragraph *paragraph = line->paragraph;
    char *text = xstrndup(line->start, line->length);
    if (line->start == paragraph->text)
        canvas_text(canvas, x, y, MIN(paragraph->indent, width), paragraph->lead,
                    paragraph->lead_role);
    canvas_text(canvas, x + paragraph->indent, y, width - paragraph->indent, text, paragraph->role);
    free(text);
}

static int columns_in(enum pane_id id, int width)
{
    return panes[id]->column_width ? CLAMP(width / panes[id]->column_width, 1, MOST_COLUMNS) : 1;
}

static int text_width_in(enum pane_id id, int width)
{
    return MIN(width / columns_in(id, width) - 2 * MARGIN - panes[id]->copyable, WIDEST);
}

int page_height(const struct scene *scene, enum pane_id id, int width)
{
    struct flow flow = flow_of(scene, id, text_width_in(id, width));
    int columns = columns_in(id, width), lines = (int)flow.lines.count;
    flow_free(&flow);
    return (lines + columns - 1) / columns;
}

void page_draw(const struct scene *scene, enum pane_id id, bool active, struct canvas *canvas,
               struct rect area)
{
    struct pane_state *state = &scene->view->panes[id];
    int columns = columns_in(id, area.width), column_width = area.width / columns;
    int margin = MARGIN + panes[id]->copyable;
    state->text_width = text_width_in(id, area.width);
    struct flow flow = flow_of(scene, id, state->text_width);
    state->length = (int)flow.lines.count;
    state->page = area.height * columns;
    state->rows_area = area;
    state->row_height = 1;
    state->cursor = CLAMP(state->cursor, 0, state->length - 1);
    /* With nothing to copy there is no cursor to show, and every key scrolls. */
    if (!panes[id]->copyable)
        state->top = state->cursor = CLAMP(state->cursor, 0, state->length - state->page);
    state->top = pane_top(state);
    int end = MIN(state->length, state->top + state->page);
    /* Half a command might be taken for the whole. The active pane can be scrolled to the rest. */
    const struct paragraph *cut = end < state->length ? flow.lines.items[end].paragraph : NULL;
    while (!active && cut && cut->what && !cut->copy && end > state->top &&
           flow.lines.items[end - 1].paragraph == cut)
        end--;
    if (cut && end == state->top)
        canvas_text(canvas, area.x + margin, area.y, area.width - margin,
                    "There is no room for the command; Enter shows it.", ROLE_MUTED);
    int height = CLAMP((state->length + columns - 1) / columns, 1, area.height);
    for (int i = state->top; i < end; i++) {
        int x = area.x + (i - state->top) / height * column_width,
            y = area.y + (i - state->top) % height;
        draw_line(canvas, &flow.lines.items[i], x + margin, y, column_width - margin);
        if (active && panes[id]->copyable && i == state->cursor)
            canvas_put(canvas, x, y, L'▶', ROLE_FOCUS);
    }
    flow_free(&flow);
}

static bool select_paragraph(const struct scene *scene, enum pane_id id, bool any,
                             struct selection *out)
{
    const struct pane_state *state = &scene->view->panes[id];
    struct flow flow = flow_of(scene, id, state->text_width);
    const struct paragraph *paragraph =
        panes[id]->copyable && (size_t)state->cursor < flow.lines.count
            ? flow.lines.items[state->cursor].paragraph
            : NULL;
    bool selected = paragraph && (any || paragraph->what);
    if (selected) {
        text_add(&out->text, paragraph->copy ? paragraph->copy : paragraph->text);
        text_add(&out->what, paragraph->what ? paragraph->what : "the line");
        out->has_lines = paragraph->copy;
    }
    flow_free(&flow);
    return selected;
}

void page_select(const struct scene *scene, enum pane_id id, struct selection *out)
{
    select_paragraph(scene, id, true, out);
}

bool page_select_command(const struct scene *scene, enum pane_id id, struct selection *out)
{
    return select_paragraph(scene, id, false, out);
}
