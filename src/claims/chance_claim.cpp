#include <fmt/format.h>

#include <boost/multiprecision/cpp_int.hpp>
#include <set>
#include <unordered_map>

#include "base/text.h"
#include "claims/conditions.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "surveys/position_walk.h"

namespace morris {
namespace {

using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;

constexpr int mostPlies = 200;

struct Fraction {
  Whole above = 0;
  Whole below = 1;

  std::string text() const {
    const Whole common = gcd(above, below);
    return (above / common).str() + (below == common ? "" : "/" + (below / common).str());
  }
  std::string percent() const {
    const int tenths = ((above * 2000 + below) / (below * 2)).convert_to<int>();
    return fmt::format("{}.{}%", tenths / 10, tenths % 10);
  }
};

Fraction fractionIn(const Field& field) {
  const std::string& text = field.text();
  const std::size_t slash = text.find('/');
  const auto wholeIn = [&](std::string_view digits) {
    if (digits.empty() || digits.size() > 1000 ||
        digits.find_first_not_of("0123456789") != std::string_view::npos) {
      field.fail("write equals as a fraction, such as \"1/3\", not " + quote(text));
    }
    Whole number = 0;
    for (const char digit : digits) {
      number *= 10;
      number += digit - '0';
    }
    return number;
  };
  Fraction fraction{.above = wholeIn(trim(text.substr(0, slash)))};
  if (slash != std::string::npos) fraction.below = wholeIn(trim(text.substr(slash + 1)));
  if (fraction.below == 0) field.fail("equals divides by zero");
  return fraction;
}

class ChanceClaim {
 public:
  explicit ChanceClaim(const Trial& trial)
      : rules_(&trial.rules()),
        when_(&trial.table().require("when"), Conditions::Subject::position, trial.oracle),
        within_(trial.table().require("within").integer(0, mostPlies)),
        mirrors_(rules_->board, when_.namedPoints()),
        limit_(trial.oracle.isListable() ? maxGraphPositions : trial.oracle.searchLimit()) {
    if (const Field* equals = trial.table().find("equals")) claimed_ = fractionIn(*equals);
  }

  void operator()(Finding& finding) const {
    Fraction chance;
    Weights weights = {{Position::start(*rules_), 1}};
    for (int ply = 0; ply <= within_; ++ply) {
      if (ply > 0 && !advance(weights, chance)) {
        leaveOpen(finding, fmt::format("at least {} ({}), since ply {} has more than {} positions",
                                       chance.text(), chance.percent(), ply, grouped(limit_)));
        return;
      }
      const Whole before = chance.above;
      std::erase_if(weights, [&](const auto& entry) {
        const bool isMet = when_.holdIn(entry.first);
        if (isMet) chance.above += entry.second;
        return isMet;
      });
      if (chance.above == before || finding.details.size() == mostDetails) continue;
      const Fraction share{.above = chance.above - before, .below = chance.below};
      finding.details.push_back(
          fmt::format("On ply {}: {} ({}).", ply, share.text(), share.percent()));
    }
    finding.chance = chance.text();
    finding.verdict = Verdict::figure;
    if (claimed_) {
      const bool isEqual = claimed_->above * chance.below == chance.above * claimed_->below;
      finding.verdict = isEqual ? Verdict::holds : Verdict::fails;
    }
    finding.summary = fmt::format("{} ({}) within {} between uniformly random players{}",
                                  chance.text(), chance.percent(), pliesText(within_),
                                  drawRulesCouldApply() ? ", with no draw rule applied" : "");
  }

 private:
  /// The chance of each position, over the denominator of the chance found so far.
  using Weights = std::unordered_map<Position, Whole, PositionHash>;

  static constexpr std::size_t mostDetails = 10;

  /// Plays one more ply. Returns false if that makes too many positions.
  bool advance(Weights& weights, Fraction& chance) const {
    std::set<std::size_t> moveCounts;
    for (const auto& entry : weights) moveCounts.insert(legalMoves(*rules_, entry.first).size());
    moveCounts.erase(0);
    Whole scale = 1;
    for (const std::size_t count : moveCounts) scale = lcm(scale, Whole(count));
    Weights next;
    for (const auto& [position, weight] : weights) {
      const MoveList moves = legalMoves(*rules_, position);
      if (moves.empty()) continue;
      const Whole share = weight * scale / moves.size();
      for (const Move move : moves)
        next[mirrors_.canonical(play(*rules_, position, move))] += share;
      if (next.size() > limit_) return false;
    }
    weights = std::move(next);
    chance.above *= scale;
    chance.below *= scale;
    return true;
  }

  /// Both rules count from the last placement, and a position takes four plies to come back.
  bool drawRulesCouldApply() const {
    const int placements = rules_->placesFirst() ? Position::start(*rules_).inHand() : 0;
    const int quiet = rules_->moving == Moving::none ? 0 : within_ - placements;
    const auto repetitions = rules_->repetitions;
    const auto moveLimit = rules_->lastLimit();
    return (repetitions && quiet >= 4 * (*repetitions - 1)) || (moveLimit && quiet >= *moveLimit);
  }

  const Rules* rules_;
  Conditions when_;
  int within_;
  Mirrors mirrors_;
  std::size_t limit_;
  std::optional<Fraction> claimed_;
};

}  // namespace

Judge readChanceClaim(const Trial& trial) { return ChanceClaim(trial); }

}  // namespace morris
