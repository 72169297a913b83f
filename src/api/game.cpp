#include <fmt/format.h>

#include "api/states.h"
#include "drawing/diagram.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/given_position.h"
#include "notation/playing.h"

namespace morris::api {

Rules::Game::Game(const Rules& rules, const Position& start, int clock)
    : state_(guarded([&] {
        if (clock < 0 || clock > maxClock)
          throw InputError(fmt::format("the clock must be from 0 to {}", maxClock));
        const auto& game = rules.state_;
        return std::make_shared<const State>(
            State{game, {.game = morris::Game(game->rules, game->checked(start), clock)}});
      })) {}

Rules::Game::Game(const Rules& rules, const std::string& fen)
    : state_(guarded([&] {
        const Situation situation = parseFen(rules.state_->rules, fen);
        refusePassedDraws(situation);
        return std::make_shared<const State>(State{rules.state_, situation});
      })) {}

Rules::Game Rules::Game::after(const std::string& moves) const {
  return guarded([&] {
    auto next = std::make_shared<State>(*state_);
    playMoves(next->situation, moves);
    refusePassedDraws(next->situation);
    return Game(std::move(next));
  });
}

Rules::Game Rules::Game::before() const {
  return guarded([&] {
    auto earlier = std::make_shared<State>(*state_);
    if (history().empty()) throw InputError("there is no move to take back");
    earlier->situation.undo();
    return Game(std::move(earlier));
  });
}

bool Rules::Game::owesCapture() const { return state_->situation.owesCapture(); }

Position Rules::Game::position() const {
  if (owesCapture())
    throw Error(Error::Kind::input, "a capture is owed, so the move is not yet whole");
  return exported(state_->situation.game.position());
}

int Rules::Game::clock() const { return state_->situation.game.shownClock(); }

std::vector<std::string> Rules::Game::history() const {
  return namesOf(state_->game->rules.board, writtenMoves(state_->situation));
}

std::vector<std::string> Rules::Game::moves() const {
  const morris::Game& game = state_->situation.game;
  return namesOf(game.rules().board, game.turn().rests(game.legalMoves()));
}

std::string Rules::Game::ending() const {
  const morris::Game& game = state_->situation.game;
  const auto ending = game.ending();
  return ending ? endingText(game.rules(), game.position(), *ending) : "";
}

std::vector<std::string> Rules::Game::remarks() const { return state_->situation.remarks; }

std::string Rules::Game::fen() const {
  return guarded([&] { return fenOf(state_->situation); });
}

std::string Rules::Game::svg() const {
  return barePicture(state_->game->rules, state_->situation.turn()).svg();
}

}  // namespace morris::api
