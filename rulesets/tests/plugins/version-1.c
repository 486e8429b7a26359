/* A countdown from 10 by ones and twos, with the tables as version 1 of the interface has them. */
#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *context;
    void (*write)(void *context, const char *bytes, size_t length);
} text;

typedef struct {
    uint32_t moves;
    int32_t value;
    int64_t score[2];
} outlook;

typedef struct {
    void *state, *destroy;
    uint32_t words, most_moves, shape;
    void *start, *expand, *move_text, *draw, *expand_for_search, *canonize, *count_images, *estimate;
} open_game;

typedef struct {
    uint32_t version;
    const char *name, *about;
    const void *parameters;
    size_t parameter_count;
    void *create_open, *create_deduction;
} plugin;

static int32_t start(const void *state, uint64_t *position, const text *out) {
    *position = 10;
    return 0;
}

static int32_t expand(const void *state, const uint64_t *positions, size_t count, outlook *outlooks,
                      uint64_t *children, const text *out) {
    for (size_t at = 0; at < count; at++) {
        outlooks[at] = (outlook){positions[at] < 2 ? positions[at] : 2, -1};
        for (uint32_t take = 1; take <= outlooks[at].moves; take++) *children++ = positions[at] - take;
    }
    return 0;
}

static int32_t move_text(const void *state, const uint64_t *position, uint32_t move, const text *out) {
    out->write(out->context, &"12"[move], 1);
    return 0;
}

static int32_t create(const int64_t *values, open_game *game, const text *out) {
    *game = (open_game){NULL, NULL, 1, 2, 0, start, expand, move_text};
    return 0;
}

const plugin *hunsu_entry(void) {
    static const plugin countdown = {1, "countdown", "", NULL, 0, create, NULL};
    return &countdown;
}
