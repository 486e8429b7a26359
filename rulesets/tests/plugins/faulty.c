/* A countdown from 9 by ones and twos, and a hunt for one of four numbers. Each parameter that is
 * set breaks one promise of the interface; each macro breaks the plugin as a whole. */
#include <stdio.h>
#include <stdlib.h>

#include "hunsu.h"

enum { WORDS, MOVES, VALUE, RISING, SILENT, NO_EXPAND, IMAGES, BOUNDS, SCORED, REPLY, TWICE, SECRETS, COUNT };

#define SWITCH(key) {.name = key, .most = 1}
static const hunsu_parameter parameters[COUNT] = {
    {.name = "words", .initial = 1, .most = 9999},
    SWITCH("moves"), SWITCH("value"), SWITCH("rising"), SWITCH("silent"), SWITCH("no_expand"),
    SWITCH("images"), SWITCH("bounds"), SWITCH("scored"), SWITCH("reply"), SWITCH("twice"),
    {.name = "secrets", .initial = 4, .most = 4000000000},
};

static int64_t *copy(const int64_t *values) {
    return memcpy(malloc(sizeof(int64_t[COUNT])), values, sizeof(int64_t[COUNT]));
}

static hunsu_status number(uint64_t value, const hunsu_text *text) {
    char digits[24];
    snprintf(digits, sizeof digits, "%d", (int)value);
    hunsu_write(text, digits);
    return HUNSU_OK;
}

/* Every word of a position holds the count. */
static uint64_t *put(const int64_t *set, uint64_t *position, uint64_t left) {
    for (int word = 0; word < set[WORDS]; word++) *position++ = left;
    return position;
}

#if defined(NEIGHBOUR)
uint64_t first_count(void); /* in another library, or in none */
#define FIRST_COUNT first_count()
#elif !defined(FIRST_COUNT)
#define FIRST_COUNT 9
#endif

static hunsu_status start(const void *state, uint64_t *position, const hunsu_text *text) {
    put(state, position, FIRST_COUNT);
    return HUNSU_OK;
}

static hunsu_status expand(const void *state, const uint64_t *positions, size_t count,
                           hunsu_outlook *outlooks, uint64_t *children, const hunsu_text *text) {
    const int64_t *set = state;
    for (size_t at = 0; at < count; at++) {
        uint64_t left = positions[(at + 1) * set[WORDS] - 1];
        if (left == 5 && set[SILENT]) return HUNSU_FAILED;
        outlooks[at] = (hunsu_outlook){left < 2 ? left : 2, set[VALUE] ? 7 : HUNSU_LOSS, {3, 8}};
        for (uint32_t take = 1; take <= outlooks[at].moves; take++) {
            children = put(set, children, left == 5 && set[RISING] ? 1000 : left - take);
        }
        if (left == 5 && set[MOVES]) outlooks[at].moves = 1000000;
    }
    return HUNSU_OK;
}

static hunsu_status move_text(const void *state, const uint64_t *position, uint32_t move,
                              const hunsu_text *text) {
    return number(move + 1, text);
}

static hunsu_status draw(const void *state, const uint64_t *position, const hunsu_text *text) {
    number(*position, text);
    hunsu_write(text, "\x1b\xff");
    return HUNSU_OK;
}

static hunsu_status canonize(const void *state, uint64_t *positions, size_t count,
                             const hunsu_text *text) {
    return HUNSU_OK;
}

static hunsu_status count_images(const void *state, const uint64_t *positions, size_t count,
                                 uint64_t *images, const hunsu_text *text) {
    const int64_t *set = state;
    for (size_t at = 0; at < count; at++) images[at] = !set[IMAGES];
    return HUNSU_OK;
}

static hunsu_status estimate(const void *state, const uint64_t *positions, size_t count,
                             hunsu_estimate *estimates, const hunsu_text *text) {
    const int64_t *set = state;
    if (set[BOUNDS]) estimates[0] = (hunsu_estimate){.least = 1, .most = -1};
    return HUNSU_OK;
}

hunsu_status create_open(const int64_t *set, hunsu_open *game, const hunsu_text *text) {
    uint32_t shape = (set[RISING] ? HUNSU_DENSE : HUNSU_ACYCLIC) | (set[SCORED] ? HUNSU_SCORED : 0);
    *game = (hunsu_open){copy(set), free, set[WORDS], 2, shape, start, set[NO_EXPAND] ? NULL : expand,
                         move_text, draw, NULL, canonize, count_images, estimate};
    return HUNSU_OK;
}

static hunsu_status list(const void *state, uint32_t *codes, const hunsu_text *text) {
    const int64_t *set = state;
    for (uint32_t at = 0; at < set[SECRETS] + 1; at++) codes[at] = set[TWICE] ? at / 2 : at;
    return HUNSU_OK;
}

static hunsu_status reply(const void *state, const uint32_t *secrets, size_t count,
                          const uint32_t *guess, uint32_t *replies, const hunsu_text *text) {
    const int64_t *set = state;
    for (size_t at = 0; at < count; at++) {
        replies[at] = set[REPLY] && secrets[at] == 3 ? 2 : secrets[at] > *guess;
    }
    return HUNSU_OK;
}

static hunsu_status code_text(const void *state, const uint32_t *code, const hunsu_text *text) {
    return number(*code, text);
}

static hunsu_status reply_text(const void *state, uint32_t reply, const hunsu_text *text) {
    hunsu_write(text, reply ? "more" : "less");
    return HUNSU_OK;
}

hunsu_status create_deduction(const int64_t *set, hunsu_deduction *game, const hunsu_text *text) {
    *game = (hunsu_deduction){copy(set), free, 1, set[SECRETS], 1, 2, 0, 0, list, reply, code_text, reply_text};
    return HUNSU_OK;
}

#ifndef NO_ENTRY
const hunsu_plugin *hunsu_entry(void) {
    static hunsu_plugin plugin = {HUNSU_INTERFACE, "broken", "", parameters, COUNT, create_open};
#if defined(DEDUCTION)
    plugin.create_open = NULL;
    plugin.create_deduction = create_deduction;
#elif defined(BOTH_FAMILIES)
    plugin.create_deduction = create_deduction;
#elif defined(OTHER_VERSION)
    plugin.version = 99;
#elif defined(NO_NAME)
    plugin.name = NULL;
#elif defined(PARAMETER_COUNT)
    plugin.parameter_count = 100000;
#elif defined(NO_TABLE)
    return NULL;
#endif
    return &plugin;
}
#endif
