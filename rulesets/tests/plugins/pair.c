/* Two counts that fall by ones and twos, and whoever cannot move loses. With `again`, a move that
 * makes them equal gives an extra turn. Each `lie` is one false claim about the game. */
#include <stdio.h>
#include <stdlib.h>

#include "hunsu.h"

enum { NONE, SYMMETRY, IMAGES, LAYERS, BOUNDS, DENSE, ACYCLIC, MOVES };

typedef struct {
    int64_t size, again, lie;
} rules;

static const hunsu_parameter parameters[] = {
    {.name = "size", .initial = 5, .least = 2, .most = 99},
    {.name = "again", .most = 2},
    {.name = "lie", .choices = "none symmetry images layers bounds dense acyclic moves"},
};

static uint64_t pair(uint64_t a, uint64_t b) { return 100 * a + b; }

static uint32_t list(const rules *game, uint64_t position, uint64_t *children) {
    uint64_t a = position / 100, b = position % 100;
    uint32_t moves = 0;
    for (uint64_t take = 1; take <= 2; take++) {
        if (take <= a) children[moves++] = pair(a - take, b);
        if (take <= b && (take == 1 || game->lie != SYMMETRY)) children[moves++] = pair(a, b - take);
    }
    if (position == pair(1, 1) && (game->lie == DENSE || game->lie == ACYCLIC)) {
        children[moves++] = pair(2, 2);
    }
    return moves;
}

static hunsu_status start(const void *state, uint64_t *position, const hunsu_text *text) {
    const rules *game = state;
    *position = pair(game->size, game->size);
    return HUNSU_OK;
}

static hunsu_status expand_turns(const void *state, const uint64_t *positions, size_t count,
                                 hunsu_outlook *outlooks, uint64_t *children, uint8_t *again,
                                 const hunsu_text *text) {
    const rules *game = state;
    for (size_t at = 0; at < count; at++) {
        outlooks[at] = (hunsu_outlook){list(game, positions[at], children), HUNSU_LOSS};
        for (uint32_t move = 0; move < outlooks[at].moves; move++, children++) {
            if (again) *again++ = *children / 100 == *children % 100 ? game->again : 0;
        }
    }
    return HUNSU_OK;
}

static hunsu_status expand(const void *state, const uint64_t *positions, size_t count,
                           hunsu_outlook *outlooks, uint64_t *children, const hunsu_text *text) {
    return expand_turns(state, positions, count, outlooks, children, NULL, text);
}

static hunsu_status expand_wrongly(const void *state, const uint64_t *positions, size_t count,
                                   hunsu_outlook *outlooks, uint64_t *children,
                                   const hunsu_text *text) {
    expand(state, positions, count, outlooks, children, text);
    children[0] = 0;
    return HUNSU_OK;
}

static hunsu_status draw(const void *state, const uint64_t *position, const hunsu_text *text) {
    char counts[32];
    snprintf(counts, sizeof counts, "%d\n%d", (int)(*position / 100), (int)(*position % 100));
    hunsu_write(text, counts);
    return HUNSU_OK;
}

static hunsu_status read_position(const void *state, const char *typed, uint64_t *position,
                                  const hunsu_text *text) {
    unsigned a, b;
    if (sscanf(typed, "%2u / %2u", &a, &b) != 2 || a > 99 || b > 99) {
        hunsu_write(text, "give two counts");
        return HUNSU_FAILED;
    }
    *position = pair(a, b);
    return HUNSU_OK;
}

/* A move is the counts that it leaves. */
static hunsu_status move_text(const void *state, const uint64_t *position, uint32_t move,
                              const hunsu_text *text) {
    uint64_t children[5];
    list(state, *position, children);
    return draw(state, &children[move], text);
}

static hunsu_status canonize(const void *state, uint64_t *positions, size_t count,
                             const hunsu_text *text) {
    for (size_t at = 0; at < count; at++) {
        uint64_t mirrored = pair(positions[at] % 100, positions[at] / 100);
        if (mirrored < positions[at]) positions[at] = mirrored;
    }
    return HUNSU_OK;
}

static hunsu_status count_images(const void *state, const uint64_t *positions, size_t count,
                                 uint64_t *images, const hunsu_text *text) {
    const rules *game = state;
    for (size_t at = 0; at < count; at++) {
        images[at] = positions[at] / 100 == positions[at] % 100 || game->lie == IMAGES ? 1 : 2;
    }
    return HUNSU_OK;
}

static hunsu_status estimate(const void *state, const uint64_t *positions, size_t count,
                             hunsu_estimate *estimates, const hunsu_text *text) {
    const rules *game = state;
    for (size_t at = 0; at < count; at++) {
        if (positions[at] == 0) estimates[at].most = HUNSU_LOSS;
        if (positions[at] == pair(0, 3) && game->lie == BOUNDS) estimates[at].least = HUNSU_WIN;
    }
    return HUNSU_OK;
}

static hunsu_status create(const int64_t *values, hunsu_open *table, const hunsu_text *text) {
    rules *game = malloc(sizeof *game);
    *game = (rules){values[0], values[1], values[2]};
    *table = (hunsu_open){.state = game, .destroy = free, .words = 1, .most_moves = 5,
                          .shape = HUNSU_DENSE, .start = start, .move_text = move_text,
                          .draw = draw, .canonize = canonize, .count_images = count_images,
                          .estimate = estimate, .read_position = read_position};
    if (game->lie == LAYERS) table->shape = HUNSU_LAYERED;
    if (game->lie == ACYCLIC) table->shape = HUNSU_ACYCLIC;
    if (game->lie == MOVES) table->expand_for_search = expand_wrongly;
    if (game->again) {
        table->expand_turns = expand_turns;
    } else {
        table->expand = expand;
    }
    return HUNSU_OK;
}

const hunsu_plugin *hunsu_entry(void) {
    static const hunsu_plugin plugin = {HUNSU_INTERFACE, "pair", "", parameters, 3, create};
    return &plugin;
}
