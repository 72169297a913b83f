#include <morris/outcomes.h>
#include <stdio.h>

int main(int argc, char** argv) {
  const char* say[] = {"loses", "loses or draws", "draws", "wins or draws", "wins"};
  morris_error error;
  morris_file* file = morris_open(argv[1], &error);
  morris_game* game = file ? morris_new_game(file, NULL, &error) : NULL;
  int ok = game != NULL;
  for (int i = 2; ok && i < argc; ++i) ok = morris_play(game, argv[i], &error) == 0;
  const morris_move* moves = NULL;
  const int count = ok ? morris_moves(game, &moves, &error) : -1;
  for (int i = 0; i < count; ++i) printf("%s %s\n", moves[i].name, say[2 + moves[i].value.outcome]);
  morris_move pick;
  ok = count >= 0 && morris_pick(game, 100, &pick, &error) == 0;
  ok ? printf("I play %s\n", pick.name) : fprintf(stderr, "%s\n", error.message);
  morris_free_game(game);
  morris_close(file);
  return !ok;
}
