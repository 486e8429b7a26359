/* The interface between hunsu and a plugin. A plugin defines hunsu_entry and nothing else.
 *
 * Memory. Whoever allocates frees. A pointer passed to a function is valid during that call only,
 * and hunsu supplies every output array at its full size. What hunsu_entry returns, and all that
 * it points to, must last as long as the library, which hunsu never unloads.
 *
 * Threads. Every function may be called from several threads at once, so none may change the
 * state. Only destroy is called alone, and last.
 *
 * Failure. A function returns HUNSU_OK, or writes one line to its `text` and returns HUNSU_FAILED.
 * No exception or longjmp may leave it. All text is UTF-8.
 */
#ifndef HUNSU_H
#define HUNSU_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* hunsu loads plugins that were built for this version or an earlier one. A new version only adds
 * optional fields to the end of a table. */
#define HUNSU_INTERFACE 2

typedef int32_t hunsu_status;
#define HUNSU_OK 0
#define HUNSU_FAILED 1

/* Where a function writes text. Each write is appended. */
typedef struct hunsu_text {
    void *context;
    void (*write)(void *context, const char *bytes, size_t length);
} hunsu_text;

static inline void hunsu_write(const hunsu_text *text, const char *string) {
    text->write(text->context, string, strlen(string));
}

/* ---- Open games ----
 *
 * A position is `words` 64-bit words that hold all that decides the rest of the game. An array of
 * positions has them one after another. Turns alternate, and a pass is a move, unless the game
 * gives expand_turns.
 */

#define HUNSU_LOSS (-1)
#define HUNSU_DRAW 0
#define HUNSU_WIN 1

/* What follows a position. The other fields are read only where `moves` is 0. */
typedef struct hunsu_outlook {
    uint32_t moves;
    int32_t value;    /* for the player to move; not read in a game with HUNSU_SCORED */
    int64_t score[2]; /* under HUNSU_SCORED: that player's total, then the opponent's */
} hunsu_outlook;

/* What can be seen of a position without search, for the player to move. A margin is the
 * difference of the final totals, or else HUNSU_LOSS, HUNSU_DRAW or HUNSU_WIN. */
typedef struct hunsu_estimate {
    int64_t least;   /* a proven lower bound on the margin under best play */
    int64_t most;    /* a proven upper bound */
    int64_t promise; /* a guess at how well that player stands; moves to the lowest are tried first */
} hunsu_estimate;

/* What the rules prove. Searches trust these, and `hunsu check` tests them. */
#define HUNSU_ACYCLIC 1 /* no position can recur */
#define HUNSU_SCORED 2  /* endings have scores, and the higher total wins */
#define HUNSU_LAYERED 4 /* all ways from one position to another are equally long */
#define HUNSU_DENSE 8   /* a position is one word, a small number that every move lowers */

/* Writes an outlook for each position, and the children of all of them with no gaps between.
 * `children` has room for count * most_moves positions. */
typedef hunsu_status hunsu_expand(const void *state, const uint64_t *positions, size_t count,
                                  hunsu_outlook *outlooks, uint64_t *children,
                                  const hunsu_text *text);

/* The same for a game with extra turns. `again` has a byte for each child that there is room for.
 * Set it to 1 for a child in which the player who moved moves again, and to 0 for any other.
 * Values, scores and estimates are always for the player to move in the position itself. */
typedef hunsu_status hunsu_expand_turns(const void *state, const uint64_t *positions, size_t count,
                                        hunsu_outlook *outlooks, uint64_t *children, uint8_t *again,
                                        const hunsu_text *text);

/* hunsu zeroes this before create_open fills it in. */
typedef struct hunsu_open {
    void *state;
    void (*destroy)(void *state); /* optional */
    uint32_t words;               /* 1 to 1024 */
    uint32_t most_moves;          /* no position has more */
    uint32_t shape;               /* any of the flags above */

    hunsu_status (*start)(const void *state, uint64_t *position, const hunsu_text *text);
    /* A move is known by its place among the children, from 0, so their order must be fixed. */
    hunsu_expand *expand;
    /* Writes a move as people type it. No two moves of a position share a text. */
    hunsu_status (*move_text)(const void *state, const uint64_t *position, uint32_t move,
                              const hunsu_text *text);

    /* The rest are optional. */
    hunsu_status (*draw)(const void *state, const uint64_t *position, const hunsu_text *text);
    /* Used by searches in place of expand: the same children, the most promising first. */
    hunsu_expand *expand_for_search;
    /* A symmetry needs both of these. The first replaces each position with the one that stands
     * for all its images; the second counts the different images of each, itself included. */
    hunsu_status (*canonize)(const void *state, uint64_t *positions, size_t count,
                             const hunsu_text *text);
    hunsu_status (*count_images)(const void *state, const uint64_t *positions, size_t count,
                                 uint64_t *images, const hunsu_text *text);
    /* For minimax. The estimates arrive claiming nothing, and some positions may have ended. */
    hunsu_status (*estimate)(const void *state, const uint64_t *positions, size_t count,
                             hunsu_estimate *estimates, const hunsu_text *text);
    /* A game with extra turns gives these in place of expand and expand_for_search, and leaves
     * those NULL. The second is optional. */
    hunsu_expand_turns *expand_turns;
    hunsu_expand_turns *expand_turns_for_search;
    /* Reads a position that a person typed, or fails and writes why it is none. It should read
     * what draw writes, with " / " between the lines. `typed` ends with a NUL. It must refuse
     * a position from which most_moves or the shape would not hold. */
    hunsu_status (*read_position)(const void *state, const char *typed, uint64_t *position,
                                  const hunsu_text *text);
} hunsu_open;

/* ---- Deduction games ----
 *
 * A code, secret or guess, is `length` symbols. An array of codes has them one after another.
 */

/* hunsu zeroes this before create_deduction fills it in. */
typedef struct hunsu_deduction {
    void *state;
    void (*destroy)(void *state); /* optional */
    uint32_t length;              /* 1 to 64 */
    uint32_t secrets;             /* how many codes the keeper may hold */
    uint32_t other_guesses;       /* how many more codes may be guessed */
    uint32_t replies;             /* wrong guesses get replies from 0 up to, but not including, this */
    uint32_t max_guesses;         /* 0 for no limit */
    uint32_t consistent_guesses;  /* 1 if a guess must be a secret that is still possible */

    /* Writes the secrets and then the other guesses, with no code twice. */
    hunsu_status (*list)(const void *state, uint32_t *codes, const hunsu_text *text);
    /* Answers one guess for each secret. The reply of a secret that equals the guess is not read. */
    hunsu_status (*reply)(const void *state, const uint32_t *secrets, size_t count,
                          const uint32_t *guess, uint32_t *replies, const hunsu_text *text);
    /* These write codes and replies as people type them, no two alike. */
    hunsu_status (*code_text)(const void *state, const uint32_t *code, const hunsu_text *text);
    hunsu_status (*reply_text)(const void *state, uint32_t reply, const hunsu_text *text);
} hunsu_deduction;

/* ---- The plugin ---- */

/* A KEY=VALUE that the game takes. hunsu reads and checks the value. */
typedef struct hunsu_parameter {
    const char *name;
    int64_t initial;
    int64_t least;
    int64_t most;
    const char *choices; /* NULL for a number; or words, parted by spaces, that stand for 0, 1, ... */
} hunsu_parameter;

typedef struct hunsu_plugin {
    uint32_t version;  /* HUNSU_INTERFACE; the first field in every version */
    const char *name;  /* as typed at the prompt, such as "turning-turtles" */
    const char *about; /* one line */
    const hunsu_parameter *parameters;
    size_t parameter_count;
    /* Exactly one of these. `values` has one for each parameter. */
    hunsu_status (*create_open)(const int64_t *values, hunsu_open *game, const hunsu_text *text);
    hunsu_status (*create_deduction)(const int64_t *values, hunsu_deduction *game,
                                     const hunsu_text *text);
} hunsu_plugin;

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
const hunsu_plugin *hunsu_entry(void);

#ifdef __cplusplus
}
#endif

#endif
