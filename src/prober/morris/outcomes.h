/* The prober: perfect play from a file that `morris export outcomes` has written.
 *
 * A file may be used by many threads at once. A game serves one thread at a time.
 *
 * A function that can fail takes a morris_error, which may be NULL. It then returns NULL or -1,
 * fills that in, and leaves the game as it was.
 */
#ifndef MORRIS_OUTCOMES_H
#define MORRIS_OUTCOMES_H

/* NOLINTBEGIN(modernize-*): this is C */
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct morris_file morris_file;
typedef struct morris_game morris_game;

typedef enum morris_fault {
  MORRIS_BAD_INPUT = 1, /* an illegal move, an impossible position, or some other kind of file */
  MORRIS_DAMAGED,       /* the file is not as it was written */
  MORRIS_TOO_NEW,       /* it takes a later version of this library */
  MORRIS_MACHINE        /* the file cannot be read, or there is no memory */
} morris_fault;

typedef struct morris_error {
  morris_fault fault;
  char message[252];
} morris_error;

/* Under the rules as they are written, for the game's clock and history. Greater is better. The two
 * in between are undecided: it would take a length to tell whether a draw rule comes first. */
typedef enum morris_outcome {
  MORRIS_LOSS = -2,
  MORRIS_LOSS_OR_DRAW,
  MORRIS_DRAW,
  MORRIS_WIN_OR_DRAW,
  MORRIS_WIN
} morris_outcome;

/* What the file holds, which is for a clock of 0 and no history. Greater is better. A spoilt win or
 * loss is a draw by the move limit. After a slow one, the next placement or capture takes more than
 * half of that limit. */
typedef enum morris_rating {
  MORRIS_QUICK_LOSS = -3,
  MORRIS_SLOW_LOSS,
  MORRIS_SPOILT_LOSS,
  MORRIS_TRUE_DRAW,
  MORRIS_SPOILT_WIN,
  MORRIS_SLOW_WIN,
  MORRIS_QUICK_WIN
} morris_rating;

/* For the side that is to move, or that makes the move. */
typedef struct morris_value {
  morris_outcome outcome;
  morris_rating rating;
} morris_value;

/* One ply, with the men that it takes. */
typedef struct morris_move {
  char name[16]; /* "d6", "a1-a4", "a1-a4xg7" or "pass" */
  /* The numbers of points, or -1 for none. */
  int from, to, taken, also_taken;
  morris_value value;
} morris_move;

typedef struct morris_position {
  uint32_t white, black; /* bit n is set for a man on point n */
  int white_in_hand, black_in_hand;
  int black_to_move; /* 0 or 1 */
  int clock;         /* plies since the last placement or capture */
  /* The step from mill to mill that a side may not take back at its next turn, where the rules have
   * that ban. It is the way back. Two equal numbers, such as 0 and 0, stand for none. */
  int white_barred_from, white_barred_to, black_barred_from, black_barred_to;
} morris_position;

morris_file* morris_open(const char* path, morris_error* error);
/* The bytes are not copied, and must outlive the file. */
morris_file* morris_open_memory(const void* bytes, size_t size, morris_error* error);
/* Free its games first. NULL is allowed. */
void morris_close(morris_file* file);

/* The file's rules, with a line KEY=VALUE for each. */
const char* morris_rules(const morris_file* file);
/* Points are numbered from 0 in the order of their names: "a1", "a4"... NULL past the last. */
const char* morris_point_name(const morris_file* file, int point);

/* It starts from the position, or from the start of the game if that is NULL. */
morris_game* morris_new_game(const morris_file* file, const morris_position* position,
                             morris_error* error);
/* NULL is allowed. */
void morris_free_game(morris_game* game);

morris_position morris_position_of(const morris_game* game);
/* Why the game is over, in English, or NULL if it is not. The text lasts until the next move. */
const char* morris_ending(const morris_game* game);
/* Makes the move of this name. Returns 0. */
int morris_play(morris_game* game, const char* name, morris_error* error);
/* Takes back the last move. Returns 0. */
int morris_undo(morris_game* game, morris_error* error);

/* Gives the value of the position, whether or not the game is over. Returns 0. */
int morris_probe(morris_game* game, morris_value* value, morris_error* error);
/* Points `moves` to all the legal moves with their values, the best first, and returns how many
 * there are. The list lasts until the next call of this function for the game. */
int morris_moves(morris_game* game, const morris_move** moves, morris_error* error);
/* Chooses a move, and does not make it. In a won position it searches for the way to the next
 * capture. `effort` bounds that search: 100 is usual, and 0 does without. The same game with the
 * same calls always gives the same moves. Returns 0. */
int morris_pick(morris_game* game, int effort, morris_move* move, morris_error* error);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
