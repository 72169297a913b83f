#include "claims/strategy.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "claims/evidence.h"
#include "claims/quiet_play.h"
#include "game/names.h"
#include "solve/reach.h"

namespace morris {
namespace {

/// Goes through the games that some moves allow, the shortest first, until one misses the aim.
class WrongGameSearch {
 public:
  using MovesIn = std::function<std::vector<Move>(const Position&)>;

  WrongGameSearch(const Oracle& oracle, const Strategy& strategy, MovesIn movesIn)
      : rules_(oracle.rules()),
        strategy_(strategy),
        movesIn_(std::move(movesIn)),
        limit_(oracle.isListable() ? SIZE_MAX : oracle.searchLimit()) {}

  StrategyVerdict run() {
    visits_.push_back({.node = nodeOf(Position::start(rules_))});
    leastClock_[0] = 0;
    for (std::size_t index = 0; index < visits_.size() && !verdict_.wrong; ++index) {
      if (endsWrongly(visits_[index])) {
        verdict_.wrong = {movesTo(index)};
      } else if (positions_.size() <= limit_) {
        expand(index);
      } else {
        verdict_.isComplete = false;
      }
    }
    if (strategy_.aim == Outcome::win) lookForQuietDraws();
    verdict_.positions = positions_.size();
    return verdict_;
  }

 private:
  using Node = QuietPlay::Node;

  /// A position is visited again only with a lower clock, which may let a game go on for longer.
  struct Visit {
    Node node = 0;
    std::size_t parent = 0;
    Move move = Move::pass();
    int plies = 0;
    int clock = 0;
  };

  Node nodeOf(const Position& position) {
    const auto [entry, isNew] = nodes_.emplace(position, positions_.size());
    if (isNew) {
      positions_.push_back(position);
      leastClock_.push_back(Value::endless);
      isExpanded_.push_back(false);
    }
    return entry->second;
  }

  bool endsWrongly(const Visit& visit) const {
    const Position& position = positions_[visit.node];
    const auto ending = endingOf(rules_, position);
    if (!ending) return visit.clock == limitAt(rules_, position) && strategy_.aim == Outcome::win;
    const Outcome outcome = finalValue(rules_, *ending).outcome;
    return (position.toMove == strategy_.player ? outcome : opposite(outcome)) < strategy_.aim;
  }

  void expand(std::size_t index) {
    const Visit visit = visits_[index];
    const Position position = positions_[visit.node];
    const auto limit = limitAt(rules_, position);
    if (visit.clock == limit) return;
    for (const Move move : movesIn_(position)) {
      const Node next = nodeOf(play(rules_, position, move));
      if (!isExpanded_[visit.node] && move.isReversible() && !endingOf(rules_, positions_[next]))
        quietSteps_.push_back({visit.node, next, move});
      const int clock = move.isReversible() && limit ? visit.clock + 1 : 0;
      if (clock >= leastClock_[next]) continue;
      leastClock_[next] = clock;
      visits_.push_back({next, index, move, visit.plies + 1, clock});
    }
    isExpanded_[visit.node] = true;
  }

  std::vector<Move> movesTo(std::size_t index) const {
    std::vector<Move> moves;
    for (; index != 0; index = visits_[index].parent) moves.push_back(visits_[index].move);
    std::ranges::reverse(moves);
    return moves;
  }

  /// The plies that a game has left there, if it is to be the shortest so far.
  int pliesToSpare(const Visit& visit) const {
    return verdict_.wrong ? static_cast<int>(verdict_.wrong->moves.size()) - 1 - visit.plies
                          : Value::endless;
  }

  /// The search has taken only the shortest way to each position, but a draw rule needs a long one.
  void lookForQuietDraws() {
    const QuietPlay quiet(positions_.size(), std::move(quietSteps_));
    const int rounds = rules_.repetitions.value_or(2) - 1;
    for (std::size_t index = 0; index < visits_.size(); ++index) {
      const Visit& visit = visits_[index];
      const int stamina = quiet.stamina(visit.node);
      const auto limit = limitAt(rules_, positions_[visit.node]);
      if (stamina == Value::endless && (rules_.repetitions || !limit))
        offer(index, quiet.shortestRound(visit.node, pliesToSpare(visit) / rounds), rounds);
      const int toLimit = limit.value_or(Value::endless) - visit.clock;
      if (limit && toLimit <= std::min(stamina, pliesToSpare(visit)))
        offer(index, quiet.walk(visit.node, toLimit), 1);
    }
  }

  void offer(std::size_t index, const std::vector<QuietPlay::Step>& steps, int times) {
    if (steps.empty()) return;
    std::vector<Move> moves = movesTo(index);
    for (int time = 0; time < times; ++time) {
      for (const QuietPlay::Step& step : steps) moves.push_back(step.move);
    }
    Game game(rules_);
    for (const Move move : moves) {
      if (!game.ending()) game.play(move);
    }
    verdict_.wrong = {game.moves(), game.ending() ? 0 : steps.size()};
  }

  const Rules& rules_;
  const Strategy& strategy_;
  MovesIn movesIn_;
  std::size_t limit_;
  std::unordered_map<Position, Node, PositionHash> nodes_;
  std::vector<Position> positions_;
  std::vector<int> leastClock_;
  std::vector<bool> isExpanded_;
  std::vector<Visit> visits_;
  std::vector<QuietPlay::Step> quietSteps_;
  StrategyVerdict verdict_;
};

}  // namespace

Tip tipIn(const Field& item, const Oracle& oracle) {
  const bool isTable = item.kind == Field::Kind::table;
  if (isTable) item.allowOnly({"when", "move"});
  const Tip tip = {{item.find("when"), Conditions::Subject::position, oracle},
                   {isTable ? &item.require("move") : &item, Conditions::Subject::move, oracle}};
  if (tip.sort.isEmpty()) item.fail("a tip is empty");
  return tip;
}

std::string Strategy::promise() const {
  return fmt::format("{} {}", playerName(player),
                     aim == Outcome::win ? "always wins" : "never loses");
}

std::vector<std::string> Strategy::sentences() const {
  if (tips.empty()) return {"Any legal move will do."};
  std::vector<std::string> all = {
      "Take the tips in order. Each chooses among the moves that the earlier ones left. Skip a tip "
      "that none of those fits, and play any move that remains."};
  std::string words;
  for (const Tip& tip : tips) {
    all.push_back(fmt::format(
        "{}. {} a move that {}.", all.size(),
        tip.when.isEmpty() ? "Choose" : "Where " + tip.when.text() + ", choose", tip.sort.text()));
    words += tip.sort.text();
  }
  const std::map<std::string_view, std::string> meanings = {
      {"fork", "A fork threatens to make a line on two points, and lets the other side make none."},
      {"forced block", "A forced block stops a threat when you have no line of your own to make."}};
  for (const auto& [word, meaning] : meanings) {
    if (words.find(word) != std::string::npos) all.push_back(meaning);
  }
  return all;
}

StrategyJudge::StrategyJudge(const Oracle& oracle, const Strategy& strategy)
    : oracle_(oracle), strategy_(strategy) {
  const Rules rules = withSymmetriesOfPlay(oracle.rules());
  for (const std::vector<Move>& moves : strategy.exceptions) {
    const Position position = gameAfter(rules, std::span(moves).first(moves.size() - 1)).position();
    for (const Permutation& symmetry : rules.board.symmetries()) {
      std::vector<Choice>& choices = choices_[position.image(symmetry)];
      if (const Move move = moves.back().image(symmetry);
          std::ranges::count(choices, move, &Choice::move) == 0)
        choices.push_back({move});
    }
  }
}

const std::vector<StrategyJudge::Choice>& StrategyJudge::choicesIn(const Position& position) {
  if (const auto known = choices_.find(position); known != choices_.end()) return known->second;
  const Rules& rules = oracle_.rules();
  std::vector<Choice> choices =
      mapped(movesByRank(rules, position), [](Move move) { return Choice{move}; });
  for (std::size_t index = 0; index < strategy_.tips.size() && !choices.empty(); ++index) {
    const Tip& tip = strategy_.tips[index];
    if (!tip.when.holdIn(position)) continue;
    for (Choice& choice : choices) {
      if (tip.sort.holdFor({rules, position}, choice.move)) choice.fits |= 1U << index;
    }
  }
  return choices_[position] = std::move(choices);
}

std::vector<Move> StrategyJudge::movesLeft(const Position& position,
                                           const std::vector<std::size_t>& order) {
  if (position.toMove != strategy_.player) return movesByRank(oracle_.rules(), position);
  std::vector<Choice> left = choicesIn(position);
  for (const std::size_t tip : order) {
    const auto misses = [tip](const Choice& choice) { return (choice.fits >> tip & 1) == 0; };
    if (!std::ranges::all_of(left, misses)) std::erase_if(left, misses);
  }
  return mapped(left, &Choice::move);
}

StrategyVerdict StrategyJudge::judge(const std::vector<std::size_t>& order) {
  return WrongGameSearch(oracle_, strategy_,
                         [&](const Position& position) { return movesLeft(position, order); })
      .run();
}

}  // namespace morris
