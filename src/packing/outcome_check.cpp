#include "packing/outcome_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/text.h"
#include "game/names.h"

namespace morris {
namespace {

/// That a lookup of any position comes to an entry that the check has compared.
void checkLookups(const OutcomeFile& file, std::size_t number) {
  const Rules& rules = file.rules();
  const OutcomeTable& table = file.tables()[number];
  const Sector sector = Sector::ofBytes(table.sector);
  const auto isSound = [&](const Permutation& symmetry) {
    return symmetry.ofSet(table.lanes) == table.lanes &&
           std::ranges::count(rules.board.symmetries(), symmetry.images(), &Permutation::images) >
               0;
  };
  if (!std::ranges::all_of(file.symmetries(), isSound) ||
      (table.lanes != 0 && storageOf(rules, sector) != Storage::part) ||
      file.moversOf(number) != leastSets(file.symmetries(), sector.mover)) {
    throw CheckFailure(
        fmt::format("{} does not cover all of sector {}", printable(file.name()), sector.name()));
  }
}

/// Returns the number of its entries.
std::uint64_t checkBlock(const OutcomeFile& file, const TableRatings& ratings, std::size_t table,
                         std::size_t block) {
  const Board& board = file.rules().board;
  const TableCut cut(board, file.tables()[table]);
  const PointSet mover = file.moversOf(table)[block / cut.parts];
  const std::vector<Rating> stored = file.readBlock(table, block);
  const std::vector<Rating> wanted = ratings.ofBlock(cut, mover, block);
  const auto [found, right] = std::ranges::mismatch(stored, wanted);
  if (found == stored.end()) return stored.size() - std::ranges::count(stored, noRating);
  const PointSet waiting = subsetAt(cut.firstOf(block) + (found - stored.begin()),
                                    cut.sector.waiting, board.points() & ~mover);
  throw CheckFailure(
      fmt::format("{} differs from the database at {}", printable(file.name()),
                  positionText(board, cut.sector.position(mover, waiting, cut.toMove))));
}

}  // namespace

OutcomeCheck checkOutcomes(const OutcomeFile& file, const TableRatings& ratings,
                           const Threads& threads, const std::function<void(double)>& onProgress) {
  std::vector<TableCut> cuts;
  std::uint64_t work = 0;
  for (std::size_t table = 0; table < file.tables().size(); ++table) {
    work += file.moversOf(table).size() *
            cuts.emplace_back(file.rules().board, file.tables()[table]).entries;
  }
  threads.forEach(cuts.size(),
                  [&](std::size_t table, int /*thread*/) { checkLookups(file, table); });
  ProgressSum progress(work, onProgress);
  std::atomic<std::uint64_t> entries = 0;
  for (std::size_t table = 0; table < cuts.size(); ++table) {
    threads.forEach(file.moversOf(table).size() * cuts[table].parts,
                    [&](std::size_t block, int /*thread*/) {
                      entries += checkBlock(file, ratings, table, block);
                      progress.add(cuts[table].lengthOf(block));
                    });
  }
  return {.file = file.name(), .tables = cuts.size(), .entries = entries};
}

}  // namespace morris
