#include "surveys/check.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <random>

#include "base/progress_sum.h"
#include "base/shell.h"
#include "base/text.h"
#include "base/threads.h"
#include "game/bans.h"
#include "game/names.h"
#include "graph/game_graph.h"
#include "notation/given_position.h"
#include "tables/table_format.h"

namespace morris {
namespace {

/// So many take a few seconds. valuesSignature() depends on it.
constexpr std::uint64_t maxPositionsTriedWhole = 20'000'000;

using Batch = std::span<const Position>;

class Dice {
 public:
  Dice(std::uint64_t seed, Sector sector)
      : seeds_{static_cast<int>(seed), sector.mover, sector.waiting, sector.inHand()} {}

  std::uint64_t below(std::uint64_t count) { return random_() % count; }
  PointSet pick(int men, PointSet among) {
    return subsetAt(below(choose(sizeOf(among), men)), men, among);
  }

 private:
  std::seed_seq seeds_;
  std::mt19937_64 random_{seeds_};
};

/// Draws so many positions in turn, and visits them on all threads.
void forEachDrawn(std::uint64_t count, const std::function<void(Batch)>& visit,
                  const std::function<Position()>& draw) {
  constexpr std::uint64_t atOnce = 4096;
  for (std::uint64_t done = 0; done < count; done += atOnce) {
    std::vector<Position> sample(std::min(atOnce, count - done));
    std::ranges::generate(sample, draw);
    constexpr std::size_t part = 32;
    Threads().forEach((sample.size() + part - 1) / part, [&](std::size_t item, int /*thread*/) {
      const Batch rest = Batch(sample).subspan(item * part);
      visit(rest.first(std::min(part, rest.size())));
    });
  }
}

/// Visits so many of the sector's positions, on all threads: each of them, or a seeded sample.
void forEachBatch(const Board& board, Sector sector, Colour side, std::uint64_t count,
                  std::uint64_t seed, const std::function<void(Batch)>& visit) {
  const PointSet points = board.points();
  if (count == arrangements(board, sector)) {
    Threads().forEach(choose(board.size(), sector.waiting), [&](std::size_t rank, int /*thread*/) {
      const PointSet waiting = subsetAt(rank, sector.waiting, points);
      std::vector<Position> batch;
      forEachSubset(points & ~waiting, sector.mover, [&](PointSet mover) {
        batch.push_back(sector.position(mover, waiting, side));
      });
      visit(batch);
    });
    return;
  }
  Dice dice(seed, sector);
  forEachDrawn(count, visit, [&] {
    const PointSet waiting = dice.pick(sector.waiting, points);
    return sector.position(dice.pick(sector.mover, points & ~waiting), waiting, side);
  });
}

/// An even sample has few steps from mill to mill. So this draws as many positions again in which
/// the mover has one, and as many in which the waiting side has.
void forEachBatchNearBans(const Rules& rules, Sector sector, Colour side, std::uint64_t count,
                          std::uint64_t seed, const std::function<void(Batch)>& visit) {
  Dice dice(seed, sector);
  for (const Colour stepping : bothColours) {
    const Sector seen = stepping == side ? sector : sector.after(Action::step);
    const std::vector<MillPair> pairs = millPairsIn(rules, seen);
    forEachDrawn(pairs.empty() ? 0 : count, visit, [&] {
      const MillPair pair = pairs[dice.below(pairs.size())];
      const PointSet free = rules.board.points() ^ pair.men ^ only(pair.step.to);
      const PointSet men = pair.men | dice.pick(seen.mover - sizeOf(pair.men), free);
      const Position drawn = seen.position(men, dice.pick(seen.waiting, free & ~men), stepping);
      return stepping == side ? drawn : drawn.flipped();
    });
  }
}

std::uint64_t positionsToTry(const Rules& rules, Sector sector, const CheckOptions& options) {
  const std::uint64_t whole = arrangements(rules.board, sector);
  const bool all = options.all || positionBound(rules) <= maxPositionsTriedWhole;
  return all ? whole : std::min(whole, options.sample);
}

std::string fileOf(const StoredTables& tables, Sector sector) {
  return tables.source()->placeOf(TableId(tables.set(), sector).fileName());
}

template <class V>
void requireFollows(const DatabaseOf<V>& database, const Position& position, V stored) {
  if (database.followsFromMoves(position, stored)) return;
  const Rules& rules = database.rules();
  const auto ending = endingOf(rules, position);
  const V derived = ending
                        ? V{finalValue(rules, *ending).outcome}
                        : std::ranges::max(database.probe(position, legalMoves(rules, position)));
  throw WrongValue(fmt::format(
      "a wrong value in {} or in a table that its moves lead to: {} is stored as a {}, and its "
      "moves give a {}",
      fileOf(database, Sector::of(position)),
      shellLine(startOptions({.game = Game(rules, position)})), valueText(stored),
      valueText(derived)));
}

template <class V>
struct CheckedBatch {
  std::uint64_t stored = 0;  ///< only a stored value can disagree with its moves
  std::uint64_t startingBans = 0;
  TallyOf<V> counts;
};

template <class V>
CheckedBatch<V> checkedBatch(const DatabaseOf<V>& database, Batch batch, bool isCounted) {
  CheckedBatch<V> checked;
  for (const Position& position : batch) {
    const std::optional<V> stored = database.stored(position);
    if (stored) {
      requireFollows(database, position, *stored);
      ++checked.stored;
      if (database.rules().hasBans() && withAnyBans(database.rules(), position).size() > 1)
        ++checked.startingBans;
    }
    if (isCounted) checked.counts.add(stored ? *stored : database.probe(position));
  }
  return checked;
}

/// Stands for the fact that `what`, in this sector, goes with this value.
template <class V>
std::uint64_t factHash(Sector sector, std::uint64_t what, V value) {
  const auto words = std::to_array<std::int64_t>(
      {sector.mover, sector.waiting, sector.moverHand, sector.waitingHand,
       static_cast<std::int64_t>(what), static_cast<int>(value.outcome), value.plies});
  return XXH3_64bits(words.data(), sizeof words);
}

}  // namespace

template <class V>
CheckReport checkDatabase(const DatabaseOf<V>& database, const CheckOptions& options) {
  database.verifyChecksums();
  const Rules& rules = database.rules();
  CheckReport report{.tables = database, .options = options};
  std::map<Sector, std::uint64_t> shares;
  std::uint64_t total = 0;
  for (const Sector sector : database.sectors()) {
    const std::uint64_t share = positionsToTry(rules, sector, options);
    const bool isWhole = share == arrangements(rules.board, sector);
    if (database.isStored(sector)) {
      report.isComplete = report.isComplete && isWhole;
    } else {
      ++report.sectorsNotStored;
      if (!isWhole || !rules.captures()) continue;  // else its counts can still be wrong
    }
    shares[sector] = share;
    total += share * database.sidesIn(sector).size();
  }
  std::mutex mutex;
  ProgressSum progress(total, options.onProgress);
  for (const Sector sector : database.sectors()) {
    TallyOf<V> counts;
    const std::vector<Colour> sides = database.sidesIn(sector);
    // Where a line wins, the counts include arrangements that no probe reads.
    const bool areCountsChecked =
        rules.captures() && shares[sector] == arrangements(rules.board, sector);
    const auto checkBatch = [&](Batch batch) {
      const bool isCounted = areCountsChecked && batch.front().toMove == sides.front();
      const CheckedBatch<V> checked = checkedBatch(database, batch, isCounted);
      const std::scoped_lock lock(mutex);
      report.positions += checked.stored;
      report.startingBans += checked.startingBans;
      counts.add(checked.counts);
    };
    for (const Colour side : sides) {
      forEachBatch(rules.board, sector, side, shares[sector], options.seed, [&](Batch batch) {
        checkBatch(batch);
        const std::scoped_lock lock(mutex);
        progress.add(batch.size());
      });
      if (shares[sector] < arrangements(rules.board, sector))
        forEachBatchNearBans(rules, sector, side, shares[sector], options.seed, checkBatch);
    }
    if (areCountsChecked && counts != database.counts(sector)) {
      throw WrongValue(fileOf(database, sector) +
                       ": its counts of wins, draws and losses are not its values'");
    }
  }
  return report;
}

// A sum, so that the order of the facts makes no difference.
template <class V>
std::string valuesSignature(const DatabaseOf<V>& database) {
  constexpr std::uint64_t sample = 1000;
  const Rules& rules = database.rules();
  std::atomic<std::uint64_t> sum = 0;
  for (const Sector sector : database.sectors()) {
    const std::uint64_t count = positionsToTry(rules, sector, {.sample = sample});
    const auto addBatch = [&](Batch batch) {
      for (const Position& position : batch) {
        const std::uint64_t men = std::uint64_t{position.mover} << 32 | position.waiting;
        if (isPossible(rules, position)) sum += factHash(sector, men, database.probe(position));
      }
    };
    for (const Colour side : database.sidesIn(sector)) {
      forEachBatch(rules.board, sector, side, count, 1, addBatch);
    }
    const TallyOf<V> tally = rules.captures() ? database.counts(sector) : TallyOf<V>();
    for (const auto& [value, positions] : tally.byValue())
      sum += factHash(sector, ~positions, value);
  }
  return fmt::format("{:016x}", sum.load());
}

template CheckReport checkDatabase(const DatabaseOf<Value>&, const CheckOptions&);
template CheckReport checkDatabase(const DatabaseOf<Stretch>&, const CheckOptions&);
template std::string valuesSignature(const DatabaseOf<Value>&);
template std::string valuesSignature(const DatabaseOf<Stretch>&);

}  // namespace morris
