#include "finding/position_table.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "base/text.h"
#include "finding/row_sieve.h"
#include "finding/shuffle.h"
#include "players/plausible_games.h"

namespace morris {

/// Feeds the sieve with candidates, in the order of the selection.
class PositionTable::Listing {
 public:
  Listing(const PositionTable& table, const Visit& visit)
      : table_(table),
        board_(table.rules().board),
        finder_(table.oracle_, table.filter_, table.threads),
        sieve_(table, finder_, visit) {}

  /// Returns the number of rows.
  std::uint64_t run() {
    const TableSelection::Order order = table_.selection_.order;
    if (order == TableSelection::Order::ids) byIds();
    if (order == TableSelection::Order::random) atRandom();
    if (order == TableSelection::Order::play) fromPlay();
    return sieve_.rows();
  }

 private:
  /// Games are played and mixed so many at a time, so that few rows are from the same one.
  static constexpr std::uint64_t fewestGames = 500;
  static constexpr std::uint64_t mostGames = 20'000;
  /// Puzzles are rare enough for that anyway, and someone is waiting for the next.
  static constexpr std::uint64_t gamesForPuzzles = 25;
  static constexpr std::uint64_t barrenGames = 2000;

  void byIds() {
    if (!table_.reachable_.empty()) {
      offerAll(reachable());
      return;
    }
    std::vector<Sector> sectors = finder_.sectors();
    std::erase_if(sectors, [&](Sector sector) { return finder_.mostIn(sector) == 0; });
    double all = 0;
    for (const Sector sector : sectors) all += static_cast<double>(arrangements(board_, sector));
    for (double done = 0; const Sector sector : sectors) {
      if (sieve_.isFull()) return;
      std::uint64_t room = ValueSearch::mostFound;
      auto parts = finder_.in(sector, shareOf(finder_.mostIn(sector)), false, room);
      for (const Colour side : finder_.sidesIn(sector)) {
        for (Candidates& part : parts) {
          part.toMove = side;
          offerAll(part);
        }
      }
      done += static_cast<double>(arrangements(board_, sector));
      if (table_.onProgress && !table_.selection_.limit) table_.onProgress(done / all);
    }
  }

  /// All candidates are shuffled alike, so those that pass are too.
  void atRandom() {
    std::vector<Candidates> parts;
    if (table_.reachable_.empty()) {
      const double share = shareOf(finder_.mostInAll());
      std::uint64_t room = 2 * ValueSearch::mostFound;
      for (const Sector sector : finder_.sectors()) {
        for (const Candidates& part : finder_.in(sector, share, true, room)) {
          for (const Colour side : finder_.sidesIn(sector)) parts.emplace_back(part).toMove = side;
        }
      }
    } else {
      parts.push_back(reachable());
    }
    std::vector<std::uint64_t> starts = {0};
    for (const Candidates& part : parts) starts.push_back(starts.back() + part.size(board_));
    const Shuffle shuffle(starts.back(), table_.selection_.seed);
    for (std::uint64_t turn = 0; turn < starts.back() && !sieve_.isFull(); ++turn) {
      const std::uint64_t index = shuffle[turn];
      const std::size_t part = std::ranges::upper_bound(starts, index) - starts.begin() - 1;
      offer(parts[part].at(board_, index - starts[part]));
    }
    sieve_.flush();
  }

  /// It ends once a round of games has given no new row.
  void fromPlay() {
    if (table_.mostRows() == 0) return;
    std::unordered_set<std::uint64_t> seen;
    for (std::uint64_t first = 0, barren = 0; barren < barrenGames && !sieve_.isFull();) {
      const std::uint64_t games =
          table_.filter_.puzzle ? gamesForPuzzles
                                : std::clamp(sieve_.rowsWanted() / 50, fewestGames, mostGames);
      const std::vector<Position> fresh = unseenIn(first, games, seen);
      const std::uint64_t before = sieve_.rows();
      const Shuffle shuffle(fresh.size(), table_.selection_.seed);
      for (std::size_t turn = 0; turn < fresh.size() && !sieve_.isFull(); ++turn) {
        sieve_.add(fresh[shuffle[turn]]);
      }
      sieve_.flush();
      first += games;
      barren = sieve_.rows() == before ? barren + games : 0;
    }
  }

  /// The part of so many matches that is likely to be needed.
  double shareOf(std::uint64_t matches) const {
    const TableFilter& filter = table_.filter_;
    const double folded = filter.fold ? static_cast<double>(board_.symmetries().size()) : 1;
    // Guesses at how many fail these two filters for each that passes.
    const double failing =
        (filter.onlyMove || filter.puzzle ? 10 : 1) * (filter.zugzwang ? 100 : 1);
    return static_cast<double>(sieve_.rowsWanted()) * folded * failing /
           static_cast<double>(matches + 1);
  }

  Candidates reachable() const {
    std::vector<Position> list = table_.reachable_;
    std::erase_if(list,
                  [&](const Position& each) { return !table_.filter_.admits(Sector::of(each)); });
    return {.list = std::move(list)};
  }

  void offer(const std::optional<Position>& position) {
    if (!position) return;
    const bool isRow = !table_.reachable_.empty() || (isPossible(table_.rules(), *position) &&
                                                      table_.keyOf(*position) == *position);
    if (isRow) sieve_.add(*position);
  }

  void offerAll(const Candidates& candidates) {
    const std::uint64_t size = candidates.size(board_);
    for (std::uint64_t index = 0; index < size && !sieve_.isFull(); ++index) {
      offer(candidates.at(board_, index));
    }
    sieve_.flush();
  }

  std::vector<Position> unseenIn(std::uint64_t first, std::uint64_t games,
                                 std::unordered_set<std::uint64_t>& seen) const {
    std::vector<std::vector<Position>> played(games);
    table_.threads.forEach(games, [&](std::size_t game, int /*thread*/) {
      played[game] = plausibleGame(table_.oracle_, table_.selection_.seed, first + game);
    });
    std::vector<Position> fresh;
    for (const std::vector<Position>& game : played) {
      for (const Position& position : game) {
        if (!table_.filter_.admits(Sector::of(position))) continue;
        const auto id = table_.idOf(position);
        if (id && seen.insert(*id).second) fresh.push_back(position);
      }
    }
    return fresh;
  }

  const PositionTable& table_;
  const Board& board_;
  CandidateFinder finder_;
  RowSieve sieve_;
};

PositionTable::PositionTable(Oracle oracle, TableFilter filter, TableSelection selection)
    : oracle_(std::move(oracle)),
      filter_(std::move(filter)),
      selection_(selection),
      rowBoard_(filter_.reach ? withSymmetriesOfPlay(rules()).board : rules().board) {
  filter_.fold = filter_.fold || isVaried();
  if (coverageOf(rules()) == Coverage::reachable) {
    const GameGraph graph(rules());
    for (const GameGraph::Node node : listNodes(rules().board, graph, filter_.fold)) {
      reachable_.push_back(graph.position(node));
      reachableIds_[keyOf(graph.position(node))] = node;
    }
    return;
  }
  const Turns turns = turnsOfRows(rules(), filter_);
  for (std::uint64_t id = 0; const Sector sector : sectorsOf(turns)) {
    const BarredRanking barred(rules(), sector);
    for (const Colour side : turns.at(sector)) {
      const std::uint64_t firstBarred = id + arrangements(rules().board, sector);
      ids_.emplace(turnOf(sector, side), Ids{id, firstBarred, barred});
      id = firstBarred + barred.size();
    }
  }
}

Position PositionTable::keyOf(const Position& position) const {
  if (!filter_.fold) return position;
  const Position least = position.canonical(rowBoard_);
  return filter_.reach ? filter_.reach->leastImage(rules().board, least) : least;
}

std::optional<std::uint64_t> PositionTable::idOf(const Position& position) const {
  const Position key = keyOf(position);
  if (!reachable_.empty()) return reachableIds_.at(key);
  const auto found = ids_.find(turnOf(Sector::of(key), key.toMove));
  if (found == ids_.end()) return std::nullopt;
  const Ids& ids = found->second;
  if (!key.hasBan()) return ids.first + rankInSector(rules().board, key);
  if (!filter_.reach && selection_.order != TableSelection::Order::play) return std::nullopt;
  return ids.firstBarred + ids.barred.rankOf(key);
}

std::uint64_t PositionTable::mostRows() const {
  if (!reachable_.empty()) return reachable_.size();
  return CandidateFinder(oracle_, filter_, threads).mostInAll();
}

std::uint64_t PositionTable::rowsSought() const {
  constexpr std::uint64_t mostSpare = 1000;
  if (!selection_.limit) return UINT64_MAX;
  return *selection_.limit + (isVaried() ? std::min(3 * (*selection_.limit - 1), mostSpare) : 0);
}

std::uint64_t PositionTable::forEachRow(const Visit& visit) const {
  if (!isVaried()) return Listing(*this, visit).run();
  std::vector<TableRow> rows;
  const Visit collect = [&](const TableRow& row) { rows.push_back(row); };
  Listing(*this, collect).run();
  const auto puzzles =
      mapped(rows, [](const TableRow& row) { return row.puzzle.value_or(Puzzle()); });
  const auto chosen = variedAmong(puzzles, selection_.limit.value_or(rows.size()));
  for (const std::size_t index : chosen) visit(rows[index]);
  return chosen.size();
}

void PositionTable::report(Doubt doubt) const {
  if (doubt != Doubt::none) onDoubt ? onDoubt(doubt) : oracle_.require(doubt);
}

std::vector<ValuedMove> PositionTable::movesOf(const TableRow& row) const {
  std::vector<ValuedMove> moves = oracle_.ask(row.position).moves();
  report(doubtAmong(moves));
  return moves;
}

std::optional<Position> PositionTable::first() const {
  std::optional<Position> found;
  forEachRow([&](const TableRow& row) { found = found.value_or(row.position); });
  return found;
}

std::optional<Position> longestWinIn(const TableValues& tables, const Statistics& statistics) {
  const auto plies = statistics.all().longest(Outcome::win);
  if (!plies || statistics.longestWin) return statistics.longestWin;
  if (statistics.shape && statistics.coverage != Coverage::arrangements) {
    return statistics.shape->deepestWins.front().example.position;
  }
  TableFilter filter = {.outcome = Outcome::win, .leastPlies = plies};
  for (const auto& [sector, tally] : statistics.sectors) {
    if (tally.longest(Outcome::win) == plies) filter.sectors.push_back(sector);
  }
  const Oracle classical(withoutDrawRules(tables.rules()), {.open = [&](const TableSet& /*same*/) {
                           return tables.database().source();
                         }});
  return PositionTable(classical, filter, {.limit = 1, .withBest = false}).first();
}

}  // namespace morris
