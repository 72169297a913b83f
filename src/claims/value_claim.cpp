#include <fmt/format.h>

#include <algorithm>

#include "analysis/assessment.h"
#include "analysis/statistics.h"
#include "base/text.h"
#include "claims/conditions.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "game/names.h"

namespace morris {
namespace {

struct Valuation {
  Value value;
  std::vector<ValuedMove> moves;
  std::vector<Move> bestPlay;
  bool isExact = true;
};

class ValueClaim {
 public:
  explicit ValueClaim(const Trial& trial)
      : oracle_(&trial.oracle),
        results_(resultsIn(trial.table().require("value"))),
        drawRules_(flagIn(trial.table(), "draw_rules")) {
    if (const Field* plies = trial.table().find("plies")) {
      plies_ = plies->integer(0, 1'000'000);
      if (std::ranges::count(results_, Outcome::draw) > 0) plies->fail("a draw has no plies");
    }
    const Field* after = trial.table().find("after");
    if (after == nullptr) {
      starts_.emplace_back();
      return;
    }
    for (const Field& item : after->items()) {
      auto& moves = starts_.emplace_back();
      for (const std::string& word : item.words()) moves.push_back(moveIn(item, board(), word));
    }
    if (starts_.empty()) after->fail("after is empty; leave it out to mean the start");
  }

  void operator()(Finding& finding) const {
    finding.appliesDrawRules = drawRules_;
    std::vector<std::string> results;
    std::string failure;
    bool isExact = true;
    for (const std::vector<Move>& moves : starts_) {
      const std::string where = whereText(board(), moves);
      const auto game = replay(moves);
      if (!game) {
        if (failure.empty()) failure = moveNames(board(), moves) + " cannot be played";
        continue;
      }
      const Valuation valuation = valuate(*game);
      results.push_back(resultOf(valuation, game->position().toMove));
      const bool fits = record(*game, valuation, finding);
      isExact = isExact && valuation.isExact;
      if (!fits && valuation.isExact && failure.empty()) failure = where + ": " + results.back();
    }
    finding.verdict = failure.empty() ? Verdict::holds : Verdict::fails;
    finding.summary = failure.empty() ? summaryOf(results) : failure;
    if (failure.empty() && !isExact) {
      finding.verdict = Verdict::skipped;
      finding.summary = "left open: the tables cannot tell whether a draw rule ends the win first";
    } else if (drawRules_) {
      finding.summary += ", with repetition and the move limit applied";
    }
    // The reader cannot solve such a game in a moment, so say what the answer rests on.
    if (isOfTheStart() && oracle_->rules().captures() && !oracle_->isListable())
      finding.details.push_back(tablesText());
  }

 private:
  const Board& board() const { return oracle_->rules().board; }

  bool isOfTheStart() const { return starts_.size() == 1 && starts_.front().empty(); }

  std::string tablesText() const {
    const Tally all = statisticsOf(*oracle_).all();
    const auto longest = all.longest(Outcome::win);
    return fmt::format(
        "The tables cover {} positions{}. Their signature is {}.", grouped(all.total()),
        longest ? ", and the longest win among them takes " + pliesText(*longest) : "",
        oracle_->database().signature());
  }

  std::optional<Game> replay(const std::vector<Move>& moves) const {
    Game game(oracle_->rules());
    for (const Move move : moves) {
      const MoveList legal =
          drawRules_ ? game.legalMoves() : legalMoves(game.rules(), game.position());
      if (!legal.contains(move)) return std::nullopt;
      game.play(move);
    }
    return game;
  }

  Valuation valuate(const Game& game) const {
    const Position& position = game.position();
    if (!drawRules_)
      return {oracle_->value(position), oracle_->moves(position), bestPlayFrom(*oracle_, position)};
    const Assessment assessment = assess(*oracle_, game);
    const Value value = assessment.value;
    std::vector<ValuedMove> certain = assessment.moves;
    std::erase_if(certain,
                  [&](auto& move) { return !assessment.isExact() && !move.value.isDraw(); });
    return {value, certain,
            bestLine(*oracle_, game, pliesToShow(value), Taste::traps, assessment.moves),
            value.isDraw() || assessment.isExact()};
  }

  std::string resultOf(const Valuation& valuation, Colour toMove) const {
    const auto wins = [](const auto& entry) { return entry.value.isWin(); };
    std::string text = resultText(valuation.value, toMove);
    if (std::ranges::count_if(valuation.moves, wins) == 1) {
      text += ", only by " + moveName(board(), std::ranges::find_if(valuation.moves, wins)->move);
    }
    return text;
  }

  /// Returns whether the value is the one claimed.
  bool record(const Game& game, const Valuation& valuation, Finding& finding) const {
    const Colour toMove = game.position().toMove;
    const Outcome result = outcomeForWhite(valuation.value, toMove);
    if (!valuation.isExact) return false;
    finding.settled.push_back({.after = game.moves(), .forWhite = result});
    EvidenceLine line = lineTo(fmt::format("{}: {}", capitalised(whereText(board(), game.moves())),
                                           resultText(valuation.value, toMove)),
                               game.moves());
    line.remark = choicesText(board(), toMove, valuation.moves);
    appendBestPlay(line, game.rules(), valuation.bestPlay);
    finding.lines.push_back(std::move(line));
    return std::ranges::count(results_, result) > 0 && (!plies_ || plies_ == valuation.value.plies);
  }

  std::string summaryOf(const std::vector<std::string>& results) const {
    const bool areAlike = std::ranges::count(results, results.front()) == std::ssize(results);
    if (starts_.size() == 1) return whereText(board(), starts_.front()) + ": " + results.front();
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < starts_.size(); ++i) {
      const std::string moves = starts_[i].empty() ? "no move" : moveNames(board(), starts_[i]);
      parts.push_back(areAlike ? moves : fmt::format("{} ({})", moves, results[i]));
    }
    return "after " + listed(parts, "or") + (areAlike ? ": " + results.front() : "");
  }

  const Oracle* oracle_;
  std::vector<Outcome> results_;
  bool drawRules_;
  std::optional<int> plies_;
  std::vector<std::vector<Move>> starts_;
};

}  // namespace

Judge readValueClaim(const Trial& trial) { return ValueClaim(trial); }

}  // namespace morris
