#include <algorithm>

#include "api/states.h"
#include "base/text.h"
#include "base/version.h"
#include "game/names.h"
#include "notation/playing.h"
#include "notation/refusal_text.h"
#include "notation/rule_file.h"

namespace morris::api {

std::string libraryVersion() { return std::string(programVersion()); }

Value exported(Worth value) {
  return {.outcome = static_cast<Outcome>(value.bound().outcome),
          .plies = value.bound().plies,
          .mayTakeLonger = value.mayTakeLonger()};
}

Position exported(const morris::Position& position) {
  const auto barred = [&](morris::Colour side) {
    return exported(morris::Move::barredBy(position.ban(side)));
  };
  return {.white = position.men(morris::Colour::white),
          .black = position.men(morris::Colour::black),
          .whiteInHand = position.hand(morris::Colour::white),
          .blackInHand = position.hand(morris::Colour::black),
          .toMove = static_cast<Colour>(position.toMove),
          .whiteBarred = barred(morris::Colour::white),
          .blackBarred = barred(morris::Colour::black)};
}

Move exported(morris::Move move) {
  const auto index = [](Point point) { return point == noPoint ? -1 : point; };
  return {.from = index(move.from),
          .to = index(move.to),
          .taken = index(move.taken),
          .alsoTaken = index(move.alsoTaken)};
}

std::vector<Move> exported(std::span<const morris::Move> moves) {
  return mapped(moves, [](morris::Move move) { return exported(move); });
}

morris::Position Rules::State::checked(const Position& position) const {
  if (!containsAll(rules.board.points(), position.white | position.black)) {
    throw InputError("a man stands on a point that the board does not have");
  }
  const auto banOf = [&](const Move& barred) {
    if (barred.from < 0) return Ban();
    const morris::Move step = onBoard(barred);
    return Ban{step.from, step.to};
  };
  return setups.complete({.white = position.white,
                          .black = position.black,
                          .whiteHand = position.whiteInHand,
                          .blackHand = position.blackInHand,
                          .toMove = static_cast<morris::Colour>(position.toMove),
                          .whiteBan = banOf(position.whiteBarred),
                          .blackBan = banOf(position.blackBarred)});
}

morris::Move Rules::State::onBoard(const Move& move) const {
  const auto [least, most] = std::minmax({move.from, move.to, move.taken, move.alsoTaken});
  const bool lacksPoint =
      (move.to < 0 && (most >= 0 || !rules.passes())) || (move.taken < 0 && move.alsoTaken >= 0);
  if (lacksPoint || least < -1 || most >= rules.board.size()) {
    throw InputError("the move names a point that the board does not have");
  }
  const auto point = [](int index) { return index < 0 ? noPoint : static_cast<Point>(index); };
  return morris::Move::step(point(move.from), point(move.to))
      .taking(point(move.taken), point(move.alsoTaken));
}

morris::Position Rules::State::played(const Position& position, const Move& move) const {
  const morris::Position from = checked(position);
  const morris::Move ply = onBoard(move);
  if (legalMoves(rules, from).contains(ply)) return morris::play(rules, from, ply);
  throw InputError(moveName(rules.board, ply) +
                   " is illegal: " + whyIllegal(morris::Game(rules, from), ply));
}

std::vector<std::string> Rules::shipped() { return shippedGames(); }

Rules::Rules(const std::string& nameOrPath, const std::vector<std::string>& changes)
    : state_(
          guarded([&] { return std::make_shared<const State>(loadRules(nameOrPath, changes)); })) {}

std::string Rules::label() const { return state_->rules.label(); }

std::string Rules::title() const { return state_->rules.title; }

std::string Rules::fingerprint() const { return morris::fingerprint(state_->rules); }

bool Rules::hasBans() const { return state_->rules.hasBans(); }

std::vector<std::string> Rules::points() const {
  return namesOf(state_->rules.board, state_->rules.board.points());
}

Position Rules::start() const { return exported(morris::Position::start(state_->rules)); }

Position Rules::after(const std::string& moves) const {
  return guarded([&] {
    morris::Game game(state_->rules);
    playMoves(game, moves);
    return exported(game.position());
  });
}

std::vector<Move> Rules::moves(const Position& position) const {
  return guarded([&] { return exported(legalMoves(state_->rules, state_->checked(position))); });
}

Position Rules::play(const Position& position, const Move& move) const {
  return guarded([&] { return exported(state_->played(position, move)); });
}

std::string Rules::name(const Move& move) const {
  return guarded([&] { return moveName(state_->rules.board, state_->onBoard(move)); });
}

Move Rules::parse(const std::string& move) const {
  return guarded([&] { return exported(parseMove(state_->rules.board, move)); });
}

Position Rules::setUp(const Setup& setup) const {
  return guarded([&] {
    const Board& board = state_->rules.board;
    morris::Setup own = {.white = parsePoints(board, setup.white),
                         .black = parsePoints(board, setup.black),
                         .whiteHand = setup.whiteInHand,
                         .blackHand = setup.blackInHand,
                         .whiteBan = parseBan(board, setup.whiteBarred),
                         .blackBan = parseBan(board, setup.blackBarred)};
    if (setup.toMove) own.toMove = static_cast<morris::Colour>(*setup.toMove);
    return exported(state_->setups.complete(own));
  });
}

std::string Rules::describe(const Position& position) const {
  return guarded([&] { return positionText(state_->rules.board, state_->checked(position)); });
}

}  // namespace morris::api
