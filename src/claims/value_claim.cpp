#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "claims/conditions.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "claims/pace_search.h"
#include "game/names.h"
#include "surveys/statistics.h"
#include "values/assessment.h"

namespace morris {
namespace {

class ValueClaim {
 public:
  explicit ValueClaim(const Trial& trial)
      : oracle_(&trial.oracle), results_(resultsIn(trial.table().require("value"))) {
    if (const Field* plies = trial.table().find("plies")) {
      plies_ = plies->integer(0, 1'000'000);
      if (std::ranges::count(results_, Outcome::draw) > 0) plies->fail("a draw has no plies");
    }
    const Field* after = trial.table().find("after");
    if (after == nullptr) {
      starts_.emplace_back();
      return;
    }
    for (const Field& item : after->items()) starts_.push_back(movesIn(item, board()));
    if (starts_.empty()) after->fail("after is empty; leave it out to mean the start");
  }

  void operator()(Finding& finding) const {
    std::vector<std::string> results;
    std::string failure;
    std::optional<Worth> open;
    PaceSearch pace(*oracle_);
    for (const std::vector<Move>& moves : starts_) {
      const std::string where = whereText(board(), moves);
      const auto game = gameIfLegal(oracle_->rules(), moves);
      if (!game) {
        if (failure.empty()) failure = moveNames(board(), moves) + " cannot be played";
        continue;
      }
      Assessment assessment = assess(*oracle_, *game);
      if (plies_ && assessment.value.mayTakeLonger()) sharpen(*game, assessment, pace);
      const Colour toMove = game->position().toMove;
      results.push_back(resultOf(assessment, toMove));
      record(*game, assessment, finding);
      const std::optional<bool> fits = isAsClaimed(assessment.value, toMove);
      if (!fits) open = assessment.value;
      if (fits == false && failure.empty()) failure = where + ": " + results.back();
    }
    finding.verdict = failure.empty() ? Verdict::holds : Verdict::fails;
    finding.summary = failure.empty() ? summaryOf(results) : failure;
    if (failure.empty() && open) {
      oracle_->require(open->doubt());
      finding.verdict = Verdict::skipped;
      finding.summary = "left open, since the plies are only a lower bound: " + finding.summary;
    }
    // The reader cannot solve such a game in a moment, so say what the answer rests on.
    if (isOfTheStart() && oracle_->rules().captures() && !oracle_->isListable())
      finding.details.push_back(tablesText());
  }

 private:
  const Board& board() const { return oracle_->rules().board; }

  bool isOfTheStart() const { return starts_.size() == 1 && starts_.front().empty(); }

  static void sharpen(const Game& game, Assessment& assessment, PaceSearch& pace) {
    for (ValuedMove& each : assessment.moves) each.value = pace.sharpened(game, each);
    assessment.value = bestOf(assessment.moves).value;
  }

  std::string tablesText() const {
    const Tally all = statisticsOf(oracle_->tables()).all();
    const auto longest = all.longest(Outcome::win);
    return fmt::format(
        "The tables cover {} positions{}. Their signature is {}.", grouped(all.total()),
        longest ? fmt::format(", and the longest win among them takes {}{}", pliesText(*longest),
                              longest > oracle_->rules().lastLimit().value_or(*longest)
                                  ? " without the move limit"
                                  : "")
                : "",
        oracle_->tables().database().signature());
  }

  std::string resultOf(const Assessment& assessment, Colour toMove) const {
    const auto mayWin = [](const ValuedMove& each) { return each.value.most() == Outcome::win; };
    std::string text = resultText(assessment.value, toMove);
    if (assessment.value.isWin() && std::ranges::count_if(assessment.moves, mayWin) == 1) {
      text += ", only by " + moveName(board(), assessment.moves.front().move);
    }
    return text;
  }

  /// Nothing if what is known of the value does not tell.
  std::optional<bool> isAsClaimed(Worth value, Colour toMove) const {
    const auto isClaimed = [&](Outcome outcome) {
      return std::ranges::count(results_, outcomeForWhite(outcome, toMove)) > 0;
    };
    if (isClaimed(value.least()) != isClaimed(value.most())) return std::nullopt;
    if (!isClaimed(value.least()) || !plies_) return isClaimed(value.least());
    if (value.mayTakeLonger() && plies_ >= value.plies()) return std::nullopt;
    return plies_ == value.plies();
  }

  void record(const Game& game, const Assessment& assessment, Finding& finding) const {
    const Colour toMove = game.position().toMove;
    const Worth value = assessment.value;
    if (value.isDecided()) {
      finding.settled.push_back(
          {.after = game.moves(), .forWhite = outcomeForWhite(value.least(), toMove)});
    }
    EvidenceLine line = lineTo(fmt::format("{}: {}", capitalised(whereText(board(), game.moves())),
                                           resultText(value, toMove)),
                               game.moves());
    line.remark = choicesText(board(), toMove, assessment.moves);
    appendBestPlay(line, *oracle_, game);
    finding.lines.push_back(std::move(line));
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
  std::optional<int> plies_;
  std::vector<std::vector<Move>> starts_;
};

}  // namespace

Judge readValueClaim(const Trial& trial) { return ValueClaim(trial); }

}  // namespace morris
