#pragma once

// What the public classes hold, and the conversions between their types and the inner ones.

#include <morris/morris.h>

#include <span>

#include "base/error.h"
#include "game/setup.h"
#include "game/situation.h"
#include "game/worth.h"

namespace morris::api {

/// Runs `work`, and turns whatever it throws into an Error.
template <class Work>
auto guarded(Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(Error::Kind::input, error.what());
  } catch (const std::exception& error) {
    throw Error(Error::Kind::database, error.what());
  }
}

/// Of an undecided value, it is the bound.
Value exported(Worth value);
Position exported(const morris::Position& position);
Move exported(morris::Move move);
std::vector<Move> exported(std::span<const morris::Move> moves);

/// Nothing that a caller passes reaches the library unchecked.
struct Rules::State {
  explicit State(morris::Rules loaded) : rules(std::move(loaded)), setups(rules) {}

  morris::Position checked(const Position& position) const;
  morris::Move onBoard(const Move& move) const;
  morris::Position played(const Position& position, const Move& move) const;

  morris::Rules rules;
  Setups setups;
};

struct Rules::Game::State {
  std::shared_ptr<const Rules::State> game;  ///< keeps the situation's rules alive
  Situation situation;
};

}  // namespace morris::api
