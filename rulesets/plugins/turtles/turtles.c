/* Turning Turtles: turn one head to a tail and, if you like, turn over one coin to its left.
 *
 *     cc -shared -fPIC -O2 -I ../kit/include turtles.c -o libturning-turtles.so
 *
 * A position has a bit for each coin, set for a head, with the leftmost coin lowest. A move clears
 * a bit and touches only lower ones, so positions are a dense index that every move lowers.
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "hunsu.h"

typedef struct {
    int coins;
    int32_t stuck; /* the value for a player who cannot move */
} rules;

static const hunsu_parameter parameters[] = {
    {.name = "coins", .initial = 9, .least = 1, .most = 30},
    {.name = "play", .choices = "normal misere"},
};

#define MOST_MOVES(coins) ((coins) * ((coins) + 1) / 2)

static uint64_t bit(int coin) { return (uint64_t)1 << coin; }

static uint32_t list_children(const rules *game, uint64_t heads, uint64_t *children) {
    uint32_t moves = 0;
    for (int head = 0; head < game->coins; head++) {
        if (!(heads & bit(head))) continue;
        for (int other = 0; other <= head; other++) {
            children[moves++] = heads ^ (bit(head) | bit(other));
        }
    }
    return moves;
}

static hunsu_status start(const void *state, uint64_t *position, const hunsu_text *text) {
    const rules *game = state;
    (void)text;
    *position = bit(game->coins) - 1;
    return HUNSU_OK;
}

static hunsu_status expand(const void *state, const uint64_t *positions, size_t count,
                           hunsu_outlook *outlooks, uint64_t *children, const hunsu_text *text) {
    const rules *game = state;
    (void)text;
    for (size_t at = 0; at < count; at++) {
        outlooks[at].moves = list_children(game, positions[at], children);
        outlooks[at].value = game->stuck;
        children += outlooks[at].moves;
    }
    return HUNSU_OK;
}

/* A move is the numbers of the coins that it turns. */
static hunsu_status move_text(const void *state, const uint64_t *position, uint32_t move,
                              const hunsu_text *text) {
    const rules *game = state;
    uint64_t children[MOST_MOVES(30)];
    const char *gap = "";
    list_children(game, *position, children);
    for (int coin = 0; coin < game->coins; coin++) {
        if (!((*position ^ children[move]) & bit(coin))) continue;
        char number[16];
        snprintf(number, sizeof number, "%s%d", gap, coin + 1);
        hunsu_write(text, number);
        gap = " ";
    }
    return HUNSU_OK;
}

static hunsu_status draw(const void *state, const uint64_t *position, const hunsu_text *text) {
    const rules *game = state;
    for (int coin = 0; coin < game->coins; coin++) {
        char face[16];
        snprintf(face, sizeof face, "%d%c ", coin + 1, *position & bit(coin) ? 'H' : 't');
        hunsu_write(text, face);
    }
    return HUNSU_OK;
}

/* Reads what draw writes. The numbers and the spaces may be left out, as in "HtH". */
static hunsu_status read_position(const void *state, const char *typed, uint64_t *position,
                                  const hunsu_text *text) {
    const rules *game = state;
    int coin = 0;
    *position = 0;
    for (typed += strspn(typed, " "); *typed && coin < game->coins; coin++) {
        char *face = (char *)typed;
        if (isdigit((unsigned char)*typed) && strtol(typed, &face, 10) != coin + 1) break;
        if (!*face || !strchr("HhTt", *face)) break;
        if (*face == 'H' || *face == 'h') *position |= bit(coin);
        typed = face + 1 + strspn(face + 1, " ");
    }
    if (*typed || coin < game->coins) {
        hunsu_write(text, "give H or t for each coin, from the left");
        return HUNSU_FAILED;
    }
    return HUNSU_OK;
}

static hunsu_status create(const int64_t *values, hunsu_open *table, const hunsu_text *text) {
    rules *game = malloc(sizeof *game);
    if (!game) {
        hunsu_write(text, "out of memory");
        return HUNSU_FAILED;
    }
    game->coins = (int)values[0];
    game->stuck = values[1] == 0 ? HUNSU_LOSS : HUNSU_WIN;
    *table = (hunsu_open){
        .state = game,
        .destroy = free,
        .words = 1,
        .most_moves = (uint32_t)MOST_MOVES(game->coins),
        .shape = HUNSU_DENSE,
        .start = start,
        .expand = expand,
        .move_text = move_text,
        .draw = draw,
        .read_position = read_position,
    };
    return HUNSU_OK;
}

const hunsu_plugin *hunsu_entry(void) {
    static const hunsu_plugin plugin = {
        .version = HUNSU_INTERFACE,
        .name = "turning-turtles",
        .about = "Turn a head to a tail and, if you like, one coin to its left as well.",
        .parameters = parameters,
        .parameter_count = sizeof parameters / sizeof *parameters,
        .create_open = create,
    };
    return &plugin;
}
