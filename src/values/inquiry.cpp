#include "values/inquiry.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "values/oracle.h"

namespace morris {

Inquiry::Inquiry(const Oracle& oracle, Question question)
    : oracle_(oracle), question_(std::move(question)) {
  oracle.threads.stopIfAsked();
}

std::vector<Move> Inquiry::openMoves() const {
  return question_.isDrawn ? std::vector<Move>() : question_.turn.moves(oracle_.rules());
}

Value Inquiry::tableValue() const {
  const TableValues& tables = oracle_.tables();
  if (!tableValue_) {
    tableValue_ = question_.turn.owesCapture()
                      ? std::ranges::max(tables.values(position(), openMoves()))
                      : tables.value(position());
  }
  return *tableValue_;
}

template <class V>
Inquiry::Repeated<V>& Inquiry::repeatedIn(const TablesOf<V>& tables) const {
  auto& known = std::get<std::optional<Repeated<V>>>(repeated_);
  if (known) return *known;
  Repeated<V> found;
  for (const Position& seen : question_.drawnOnReturn) {
    const V value = tables.value(seen);
    if (value.isDraw()) continue;
    found.drawn.push_back({seen, value});
    found.nearest = std::min(found.nearest, value.plies);
  }
  return known.emplace(std::move(found));
}

// Best play comes nearer the end with every ply, so it meets no position that is as far from it.
int Inquiry::untouchedPlies() const {
  const int nearest = repeatedIn(oracle_.tables()).nearest;
  if (!question_.hasLimit) return nearest;
  return std::min(nearest,
                  pliesWithinLimit(oracle_.rules(), Sector::of(position()), question_.clock));
}

bool Inquiry::stands(Value table) const {
  return table.isDraw() || table.plies <= untouchedPlies();
}

template <class V>
std::optional<V> Inquiry::withRepetition(const TablesOf<V>& tables, Move move, V table) const {
  if (table.isDraw() || !move.isReversible()) return table;
  Repeated<V>& repeated = repeatedIn(tables);
  if (table.plies <= repeated.nearest) return table;
  if (!repeated.search) {
    repeated.search = std::make_unique<RepetitionSearch<V>>(
        tables, repeated.drawn, oracle_.isListable() ? SIZE_MAX : oracle_.searchLimit(),
        oracle_.threads);
  }
  const std::optional<V> value =
      repeated.search->valueOf(play(oracle_.rules(), position(), move), table.forNextMover());
  if (!value) return std::nullopt;
  return valueOfMove(tables.rules(), position(), move, *value);
}

bool Inquiry::fitsLimit(Move move, Value bound) const {
  if (!question_.hasLimit) return true;
  const Sector next = Sector::of(menAfter(position(), move));
  return bound.plies - 1 <=
         pliesWithinLimit(oracle_.rules(), next, move.clockAfter(question_.clock));
}

std::optional<Inquiry::NextStretch> Inquiry::stretchAfter(Move move) const {
  if (!question_.hasLimit) return std::nullopt;
  const int left = question_.pliesLeft;
  const TableStretches* stretches = oracle_.stretches();
  if (stretches == nullptr) return std::nullopt;
  const Stretch table = stretches->value(position(), move);
  if (table.isDraw() || table.plies > left) return NextStretch{.drawnBy = Ending::moveLimit};
  const std::optional<Stretch> stretch = withRepetition(*stretches, move, table);
  if (!stretch) return std::nullopt;
  if (stretch->isDraw()) return NextStretch{.drawnBy = Ending::repetition};
  if (stretch->plies > left) return NextStretch{.drawnBy = Ending::moveLimit};
  return NextStretch{.plies = stretch->plies};
}

// A length tells that a game beats the limit. That it does not, a length tells only where no
// capture or placement can start the clock again. Elsewhere the stretch tells.
Worth Inquiry::withLimit(Move move, Value bound, bool isExact) const {
  const Rules& rules = oracle_.rules();
  const Worth unchanged = isExact ? bound : Worth::orDraw(bound, Doubt::repetitionSearch);
  const bool fits = fitsLimit(move, bound);
  if (fits && isExact) return bound;
  const bool isLastStretch =
      !rules.captures() &&
      (rules.placesFirst() || !Sector::of(menAfter(position(), move)).isPlacing());
  const bool isLastPly = move.isReversible() && question_.pliesLeft <= 1;
  if (!fits && (isLastStretch || isLastPly)) return Value::draw();
  if (const auto stretch = stretchAfter(move))
    return stretch->drawnBy ? Value::draw() : Worth::orLonger(bound);
  if (!isExact) return unchanged;
  return Worth::orDraw(bound,
                       oracle_.lacksLimitTables() ? Doubt::limitTables : Doubt::repetitionSearch);
}

ValuedMove Inquiry::judged(Move move, Value table, Need need) const {
  ValuedMove valued = {.move = move, .value = table, .tableValue = table, .withoutLimit = table};
  if (stands(table)) return valued;
  // The stretch tells the outcome, and takes less searching than the length.
  const bool isNearRepetition = table.plies > repeatedIn(oracle_.tables()).nearest;
  const bool startsWithStretch =
      isNearRepetition && move.isReversible() && (need == Need::outcome || !fitsLimit(move, table));
  const auto stretch = startsWithStretch ? stretchAfter(move) : std::nullopt;
  if (stretch && (stretch->drawnBy || need == Need::outcome)) {
    valued.value = stretch->drawnBy ? Value::draw() : Worth::orLonger(table);
    if (stretch->drawnBy == Ending::repetition) valued.withoutLimit = Value::draw();
    return valued;
  }
  const std::optional<Value> repeated = withRepetition(oracle_.tables(), move, table);
  const Value bound = valued.withoutLimit = repeated.value_or(table);
  valued.value = bound.isDraw() ? bound : withLimit(move, bound, repeated.has_value());
  return valued;
}

ValuedMove Inquiry::valued(Move move) const {
  return judged(move, oracle_.tables().value(position(), move));
}

ValuedMove Inquiry::valuedUpToDraw(Move move) const {
  return judged(move, oracle_.tables().value(position(), move, {allValues.worst, Value::draw()}),
                Need::outcome);
}

std::vector<ValuedMove> Inquiry::moves() const {
  const std::vector<Move> open = openMoves();
  std::vector<ValuedMove> all;
  all.reserve(open.size());
  for (const Value table : oracle_.tables().values(position(), open)) {
    all.push_back(judged(open[all.size()], table));
  }
  return all;
}

std::optional<int> Inquiry::stretchOf(Move move) const {
  if (!move.isReversible() && question_.hasLimit && oracle_.stretches() != nullptr) return 1;
  const auto stretch = stretchAfter(move);
  return stretch && !stretch->drawnBy ? std::optional(stretch->plies) : std::nullopt;
}

Worth Inquiry::value() const {
  if (question_.isDrawn) return Value::draw();
  return stands(tableValue()) ? tableValue() : bestByMoves().value;
}

// Beside the table's own best moves, only a loss that a draw rule saves can be as good.
Value Inquiry::tooLittleBeside(Value table) const {
  return table.isWin() ? table.justWorse()
                       : std::min(table.justWorse(), Value::loss(untouchedPlies()));
}

// Where the position's own value would take a search, one search finds it and the moves' too.
std::vector<Value> Inquiry::contending(std::span<const Move> open) const {
  const TableValues& tables = oracle_.tables();
  if (tableValue_ || open.empty() || question_.turn.owesCapture() || tables.isAtHand(position()))
    return tables.values(position(), open, {tooLittleBeside(tableValue()), tableValue()});
  std::vector<Value> values(open.size());
  Value top = allValues.worst;
  for (const bool captures : {true, false}) {
    for (std::size_t index = 0; index < open.size(); ++index) {
      if (open[index].isCapture() != captures) continue;
      values[index] = tables.value(position(), open[index], {tooLittleBeside(top), allValues.best});
      top = std::max(top, values[index]);
    }
  }
  tableValue_ = top;
  return values;
}

BestMoves Inquiry::best() const {
  if (question_.isDrawn) return {};
  const std::vector<Move> open = openMoves();
  const std::vector<Value> values = contending(open);
  const Value table = tableValue();
  if (!stands(table)) return bestByMoves();
  const Value tooLittle = tooLittleBeside(table);
  BestMoves best = {.value = table};
  for (std::size_t index = 0; index < open.size(); ++index) {
    if (values[index] <= tooLittle) continue;
    const Need need = table.isDraw() ? Need::outcome : Need::length;
    const Worth value = judged(open[index], values[index], need).value;
    if (value == table) best.moves.push_back(open[index]);
    best.doubt = std::max(best.doubt, value.doubt());
  }
  return best;
}

// A win only gets slower, so the moves that are slower in the table need no judging.
BestMoves Inquiry::bestByMoves() const {
  const std::vector<Move> open = openMoves();
  const std::vector<Value> values = oracle_.tables().values(position(), open);
  std::vector<std::size_t> order(open.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t index) { return values[index]; });
  std::vector<ValuedMove> moves;
  Worth top = allValues.worst;
  for (const std::size_t index : order) {
    if (top.isWin() && values[index] < top.bound()) break;
    const Need need = top.isDraw() && values[index].isLoss() ? Need::outcome : Need::length;
    top = std::max(top, moves.emplace_back(judged(open[index], values[index], need)).value);
  }
  std::ranges::sort(moves, {}, &ValuedMove::move);
  return bestOf(moves);
}

Outcome Inquiry::outcome() const {
  const Worth worth = value();
  oracle_.require(worth.doubt());
  return worth.least();
}

Fact Inquiry::securing(Move move, Outcome outcome) const {
  if (outcome == Outcome::loss) return {.holds = true};
  // Most moves show that they do not by a search that is narrower than that for their value.
  const ValueRange wanted = outcome == Outcome::draw
                                ? ValueRange{Value::loss(untouchedPlies()), Value::draw()}
                                : ValueRange{Value::draw(), allValues.best};
  const Value table = oracle_.tables().value(position(), move, wanted);
  if (table == wanted.worst) return {};
  const Worth worth = judged(move, table, Need::outcome).value;
  return {.holds = worth.least() >= outcome, .doubt = worth.doubt()};
}

bool Inquiry::secures(Move move, Outcome outcome) const {
  const Fact fact = securing(move, outcome);
  oracle_.require(fact.doubt);
  return fact.holds;
}

Fact Inquiry::onlyMove() const {
  const Worth own = value();
  Doubt doubt = own.doubt();
  int keeping = 0;
  for (const Move move : own.isDecided() ? openMoves() : std::vector<Move>()) {
    const Fact fact = securing(move, own.least());
    if (fact.holds && ++keeping > 1) return {};
    doubt = std::max(doubt, fact.doubt);
  }
  return {.holds = keeping == 1 && doubt == Doubt::none, .doubt = doubt};
}

template <class V>
std::vector<Move> Inquiry::bestMovesIn(const TablesOf<V>& tables) const {
  std::map<V, std::vector<Move>> byValue;
  for (const Move move : openMoves()) {
    const auto value = withRepetition(tables, move, tables.value(position(), move));
    if (!value) oracle_.require(Doubt::repetitionSearch);
    byValue[value.value_or(V::draw())].push_back(move);
  }
  return byValue.empty() ? std::vector<Move>() : byValue.rbegin()->second;
}

// Where the length is the clock, the winner hurries and the loser delays as ever. Elsewhere each
// does so by the stretch.
std::vector<Move> Inquiry::steadyMoves() const {
  if (!question_.hasLimit || !needsLimitTables(oracle_.rules()))
    return bestMovesIn(oracle_.tables());
  if (oracle_.lacksLimitTables()) oracle_.require(Doubt::limitTables);
  return bestMovesIn(*oracle_.stretches());
}

}  // namespace morris
