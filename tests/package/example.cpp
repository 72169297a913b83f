#include <morris/morris.h>

#include <iostream>

int main() try {
  using namespace morris::api;
  const Rules rules("three");
  const Database database(rules);
  const Position position = rules.after("b1");
  for (const Move& move : rules.moves(position)) {
    const Value value = database.probe(position, move);
    if (value.outcome == Outcome::win) {
      std::cout << rules.name(move) << " wins in " << value.plies << " plies\n";
    }
  }
} catch (const morris::api::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
