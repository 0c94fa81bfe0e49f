#include "ui/widgets/stack.h"

#include <math.h>
#include <string.h>

enum { NAMED_LAYERS = 4, MOST_LAYERS = NAMED_LAYERS + 2, EIGHTHS = 8, WIDEST_NAME = 22 };
/* How much taller than the rest the excess may make the scale. */
#define EXCESS_ROOM 2.0

double *stack_layer(struct stack *stack, const char *name)
{
    FOR_EACH (layer, stack->layers)
        if (name ? layer->name && same_name(layer->name, name) : !layer->name)
            return layer->values;
    struct layer *layer = ARRAY_ADD(stack->layers);
    layer->name = name;
    return layer->values;
}

static double sum_of(const struct layer *layer)
{
    double sum = 0;
    for (int i = 0; i < CHART_POINTS; i++)
        sum += or_zero(layer->values[i]);
    return sum;
}

static int largest_first(const void *left, const void *right)
{
    const struct layer *a = left, *b = right;
    int order = COMPARE(!a->name, !b->name);
    return order ? order : COMPARE(sum_of(b), sum_of(a));
}

/* The point around which its weight balances. */
static double centre_of(const struct layer *layer)
{
    double moment = 0;
    for (int i = 0; i < CHART_POINTS; i++)
        moment += i * or_zero(layer->values[i]);
    return moment / sum_of(layer);
}

/* Of those that are steady, the order of size is kept, so that colours do not swap about. */
static void put_newcomer_last(struct stack *stack, size_t named)
{
    struct layer *layers = stack->layers.items;
    size_t newest = 0;
    for (size_t i = 1; i < named; i++)
        newest = centre_of(&layers[i]) > centre_of(&layers[newest]) ? i : newest;
    for (size_t i = newest; i + 1 < named && centre_of(&layers[i]) > centre_of(&layers[i + 1]) + 1;
         i++) {
        struct layer newer = layers[i];
        layers[i] = layers[i + 1];
        layers[i + 1] = newer;
    }
}

static void settle(struct stack *stack)
{
    struct layer others = {.role = ROLE_MUTED};
    size_t named = 0;
    ARRAY_SORT(stack->layers, largest_first);
    FOR_EACH (layer, stack->layers) {
        bool apart = named < NAMED_LAYERS && layer->name && is_positive(sum_of(layer));
        named += apart;
        for (int i = 0; !apart && i < CHART_POINTS; i++)
            others.values[i] += or_zero(layer->values[i]);
    }
    stack->layers.count = named;
    put_newcomer_last(stack, named);
    for (size_t i = 0; i < named; i++)
        stack->layers.items[i].role =
            stack->palette ? stack->palette[i] : (enum role)(ROLE_SERIES + i);
    if (is_positive(sum_of(&others)))
        *ARRAY_ADD(stack->layers) = others;
    if (stack->excess && is_positive(sum_of(stack->excess)))
        *ARRAY_ADD(stack->layers) = *stack->excess;
    else
        stack->excess = NULL;
}

/* Where colour may not tell layers apart, their texture does. */
static wchar_t texture_of(const struct stack *stack, const struct canvas *canvas, size_t layer)
{
    if (canvas->shaded)
        return L'█';
    return stack->excess && layer + 1 == stack->layers.count ? L'/' : L"█▒▓░▒"[layer];
}

/* `tops` are in eighths of a row. A cell has two colours, so it shows the two layers that have the
 * most of it. */
static void draw_cell(const struct stack *stack, const int *tops, int floor, struct canvas *canvas,
                      int x, int y)
{
    const struct layer *layers = stack->layers.items;
    size_t count = stack->layers.count, most = 0, next = 0;
    int filled = MIN(tops[count - 1] - floor, EIGHTHS), parts[MOST_LAYERS] = {0};
    if (filled < 1)
        return;
    for (size_t i = 0; i < count; i++) {
        parts[i] = MAX(MIN(tops[i], floor + EIGHTHS) - MAX(i ? tops[i - 1] : 0, floor), 0);
        most = parts[i] > parts[most] ? i : most;
    }
    for (size_t i = 0; i < count; i++)
        next = i != most && (next == most || parts[i] > parts[next]) ? i : next;
    size_t lower = MIN(most, next), upper = MAX(most, next);
    if (!canvas->shaded && filled > EIGHTHS / 2)
        canvas_put(canvas, x, y, texture_of(stack, canvas, most), layers[most].role);

    else if (filled < EIGHTHS || parts[most] == EIGHTHS)
        canvas_put(canvas, x, y, canvas_eighths(filled), layers[most].role);
    else
        canvas_put_over(canvas, x, y, canvas_eighths(tops[lower] - floor), layers[lower].role,
                        layers[upper].role);
}

static void draw_column(const void *context, struct sample sample, double top,
                        struct canvas *canvas, struct rect column)
{
    const struct stack *stack = context;
    int tops[MOST_LAYERS] = {0};
    double sum = 0;
    for (size_t i = 0; i < stack->layers.count; i++) {
        sum += or_zero(stack->layers.items[i].values[sample.point]);
        tops[i] = sum > 0 ? (int)fmax(1, round(fmin(sum / top, 1) * column.height * EIGHTHS)) : 0;
    }
    for (int row = 0; row < column.height && stack->layers.count; row++)
        for (int x = column.x; x < column.x + column.width; x++)
            draw_cell(stack, tops, row * EIGHTHS, canvas, x, column.y + column.height - 1 - row);
}

static void draw_legend(const struct stack *stack, struct canvas *canvas, struct rect line)
{
    int count = (int)stack->layers.count, x = line.x, end = line.x + line.width;
    for (int i = 0; i < count; i++) {
        const struct layer *layer = &stack->layers.items[i];
        const char *name = layer->name ? layer->name : "others";
        /* A client's name is followed by its libraries'. */
        char *word = xstrndup(name, strcspn(name, stack->first_words ? " /" : ""));
        int width = MIN(safe_width(word, canvas_charset(canvas)), WIDEST_NAME);
        width = MIN(width, MAX((end - x) / (count - i), (end - x) - 10 * (count - i - 1)) - 4);
        if (width > 1) {
            canvas_fill(canvas, (struct rect){x, line.y, width + 4, 1}, L' ', ROLE_TEXT);
            canvas_put(canvas, x + 1, line.y,
                       canvas->shaded ? L'■' : texture_of(stack, canvas, (size_t)i), layer->role);
            canvas_text(canvas, x + 3, line.y, width, word, ROLE_TEXT);
            x += width + 3;
        }
        free(word);
    }
}

void stack_draw(const struct scene *scene, struct stack *stack, struct chart *chart,
                struct canvas *canvas, struct rect area, struct rect legend)
{
    settle(stack);
    double highest = 0;
    for (int i = 0; i < chart->count; i++)
        highest = fmax(highest, chart->values[i]);
    for (int i = 0; stack->excess && i < chart->count; i++)
        if (!isnan(chart->values[i]))
            chart->values[i] =
                fmin(chart->values[i] + or_zero(stack->excess->values[i]), highest * EXCESS_ROOM);
    if (stack->layers.count > 1)
        chart->painter = (struct column_painter){draw_column, stack};
    chart_draw(scene, chart, canvas, area);
    draw_legend(stack, canvas, legend);
    free(stack->layers.items);
}
