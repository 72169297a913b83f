#include <fmt/format.h>

#include "api/states.h"
#include "drawing/diagram.h"
#include "game/names.h"
#include "notation/fen.h"
#include "notation/given_position.h"
#include "notation/playing.h"

namespace morris::api {
namespace {

Situation withoutPassedDraws(Situation situation) {
  if (situation.passedDraws.empty()) return situation;
  const auto [plies, rule] = situation.passedDraws.front();
  throw InputError(fmt::format("move {} is illegal: the game is over, drawn by {}", plies + 1,
                               drawRuleName(rule)));
}

}  // namespace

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
        return std::make_shared<const State>(
            State{rules.state_, withoutPassedDraws(parseFen(rules.state_->rules, fen))});
      })) {}

Rules::Game Rules::Game::after(const std::string& moves) const {
  return guarded([&] {
    auto next = std::make_shared<State>(*state_);
    playMoves(next->situation, moves);
    next->situation = withoutPassedDraws(std::move(next->situation));
    return Game(std::move(next));
  });
}

Rules::Game Rules::Game::before() const {
  return guarded([&] {
    auto earlier = std::make_shared<State>(*state_);
    Situation& situation = earlier->situation;
    const std::size_t written = writtenMoves(situation).size();
    if (written == 0) throw InputError("there is no move to take back");
    if (written == 1) {
      situation = situation.first();
    } else if (situation.owesCapture()) {
      situation.game.begin(std::nullopt);
    } else {
      situation.game.undo();
    }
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
