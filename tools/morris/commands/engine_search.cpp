#include "commands/engine_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "base/text.h"
#include "notation/move_text.h"
#include "report/report.h"

namespace morris::cli {

GoRequest::GoRequest(const std::vector<std::string>& words)
    : isInfinite(std::ranges::count(words, "infinite") > 0),
      isPondering(std::ranges::count(words, "ponder") > 0) {
  static const std::vector<std::string> keywords =
      splitWords("ponder infinite wtime btime winc binc movestogo depth nodes mate movetime topn");
  const auto list = std::ranges::find(words, "searchmoves");
  if (list == words.end()) return;
  searchMoves.emplace(list + 1,
                      std::find_first_of(list + 1, words.end(), keywords.begin(), keywords.end()));
}

std::vector<Move> movesNamed(const Situation& situation, const std::string& word) {
  const Game& game = situation.game;
  const std::vector<TypedMove> typed = readMoves(game.rules().board, word);
  if (typed.size() != 1 || !typed[0].problem.empty()) return {};
  const Move named = typed[0].move;
  std::vector<Move> moves = game.legalMoves();
  std::erase_if(moves, [&](Move move) {
    const Move rest = game.turn().rest(move);
    return named.takingNothing() != rest.takingNothing() || named.isPass() != rest.isPass() ||
           !containsAll(rest.victims(), named.victims());
  });
  return moves;
}

Move chooseAmong(const Oracle& oracle, const Situation& situation, const std::vector<Move>& moves,
                 Level level, std::uint32_t seed) {
  const Game& game = situation.game;
  Assessment among = assess(oracle, game);
  std::erase_if(among.moves,
                [&](const ValuedMove& one) { return std::ranges::count(moves, one.move) == 0; });
  among.value = bestOf(among.moves).value;
  rankTraps(oracle, game, among);
  const std::uint64_t random = std::mt19937_64(seed + game.moves().size())();
  return among.moves[drawnBy(moveWeights(level, game, among), random)].move;
}

std::string scoreText(Worth value) {
  const bool isAhead = value.bound().isWin();
  // An undecided value is a draw at the worst or at the best.
  if (!value.isDecided()) return isAhead ? "cp 0 lowerbound" : "cp 0 upperbound";
  const auto plies = value.plies();
  if (!plies) return "cp 0";
  const int moves = (*plies + 1) / 2;
  const std::string_view bound = isAhead ? " upperbound" : " lowerbound";
  return fmt::format("mate {}{}", isAhead ? moves : -(*plies / 2),
                     value.mayTakeLonger() ? bound : "");
}

}  // namespace morris::cli
