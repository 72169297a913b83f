#include "solve/sector/running/deep_values.h"

#include <algorithm>
#include <cstring>
#include <deque>

#include "game/moves.h"
#include "store/table_folder.h"
#include "tables/database.h"
#include "tables/table_file.h"

// The passes get every outcome right, and stop counting at deepPlies. A deep win goes through a
// deep loss, and a deep loss is as long as its longest reply, so the true lengths follow from the
// moves between deep positions alone. Only the shortest deep win of a stretch goes through a loss
// that is not deep, and that one is looked up.

namespace morris {
namespace {

constexpr std::uint32_t unknownPlies = 1 << 30;

bool holdsDeep(std::span<const Score> scores) {
  const auto holds = [&](Score score) {
    return std::memchr(scores.data(), forPreviousMover(score), scores.size()) != nullptr;
  };
  return !scores.empty() && (holds(deepLossScore) || holds(deepWinScore));
}

/// Adds the group's deep positions with all their images, each with the shortest deep value.
void listGroup(const Layout& layout, const SolvedTable& table, const RowGroup& group,
               DeepList& list) {
  const auto& [board, lanes, sets] = layout;
  for (int onRows = 0; onRows <= table.sector.waiting; ++onRows) {
    const Rows<Score> rows = table.rows(group, onRows);
    if (!holdsDeep(rows.bytes())) continue;
    const auto& men = lanes.of(table.sector.mover - group.onRows, table.sector.waiting - onRows);
    for (std::uint32_t row = 0; row < rows.count; ++row) {
      if (!holdsDeep({rows[row], men.size()})) continue;
      for (std::size_t lane = 0; lane < men.size(); ++lane) {
        const Score score = forNextMover(rows[row][lane]);
        if (!isDeep(score)) continue;
        const PointSet mover = group.men | men[lane].first;
        const PointSet waiting = sets.setAt(group, onRows, row) | men[lane].second;
        for (const Permutation& symmetry : board.symmetries) {
          list.push_back({.mover = board.toPoints.ofSet(symmetry.ofSet(mover)),
                          .waiting = board.toPoints.ofSet(symmetry.ofSet(waiting)),
                          .plies = static_cast<std::uint32_t>(valueOf(score).plies)});
        }
      }
    }
  }
}

DeepList listDeep(const Engine& engine, const SolvedTable& table) {
  const auto groups = table.shape.groups(engine.layout.sets);
  std::vector<DeepList> byThread(Threads::count());
  engine.threads.forEach(groups.size(), [&](std::size_t item, int thread) {
    listGroup(engine.layout, table, *groups[item], byThread[thread]);
  });
  DeepList list;
  for (const DeepList& part : byThread) list.insert(list.end(), part.begin(), part.end());
  std::ranges::sort(list);
  list.erase(std::ranges::unique(list).begin(), list.end());
  return list;
}

Score& byteOf(const Layout& layout, const SolvedTable& table, PointSet mover, PointSet waiting) {
  const Permutation& numbering = layout.board.numberings.front();
  return table.at(layout, numbering.ofSet(mover), numbering.ofSet(waiting));
}

/// A deep position, and the deep positions of the other outcome that its moves lead to.
struct Node {
  DeepEntry* entry;
  bool isWin;
  std::vector<const DeepEntry*> next;
};

class Deepener {
 public:
  Deepener(const Engine& engine, const std::filesystem::path& folder,
           std::map<Sector, DeepList>& lists, const std::map<Sector, const SolvedTable*>& tables)
      : engine_(engine), folder_(folder), lists_(lists), tables_(tables) {}

  /// Starts from unknown lengths, and shortens them until each follows from its moves.
  void run() {
    std::vector<Node> nodes;
    for (auto& [sector, list] : lists_) {
      for (DeepEntry& entry : list) nodes.push_back(nodeOf(sector, entry));
    }
    std::erase_if(nodes, [](const Node& node) { return node.next.empty(); });
    for (const Node& node : nodes) node.entry->plies = unknownPlies;
    for (bool changed = true; changed;) {
      engine_.threads.stopIfAsked();
      changed = false;
      for (const Node& node : nodes) {
        const auto [shortest, longest] = std::ranges::minmax(node.next, {}, &DeepEntry::plies);
        const std::uint32_t plies = onePlyBefore(*(node.isWin ? shortest : longest));
        changed = changed || plies < node.entry->plies;
        node.entry->plies = std::min(node.entry->plies, plies);
      }
    }
  }

 private:
  std::uint32_t onePlyBefore(const DeepEntry& next) const {
    if (next.plies == unknownPlies) return unknownPlies;
    if (!engine_.tables.holdsStretches()) return next.plies + 1;
    return storedForm(fromStoredForm<Stretch>(next.value()).forPreviousMover()).plies;
  }

  bool isShallowLoss(const Position& position) const {
    const SolvedTable& table = *tables_.at(Sector::of(position));
    return forNextMover(byteOf(engine_.layout, table, position.mover, position.waiting)) <
           deepLossScore;
  }

  Node nodeOf(Sector sector, DeepEntry& entry) {
    engine_.threads.stopIfAsked();
    Node node = {.entry = &entry, .isWin = entry.value().isWin()};
    const Position position = sector.position(entry.mover, entry.waiting, Colour::white);
    const bool holdsStretches = engine_.tables.holdsStretches();
    for (const Move move : legalMoves(engine_.rules, position)) {
      const Position next = play(engine_.rules, position, move);
      if (endingOf(engine_.rules, next) || (holdsStretches && !move.isReversible())) continue;
      if (holdsStretches && next.hasBan()) continue;  // a placement follows
      if (holdsStretches && isShallowLoss(next)) return {.entry = &entry, .isWin = true};
      const DeepEntry* deep =
          next.hasBan()
              ? deepWithBan(next)
              : findDeep(listOf(Sector::of(next)), {.mover = next.mover, .waiting = next.waiting});
      if (deep != nullptr && deep->value().isWin() != node.isWin) node.next.push_back(deep);
    }
    return node;
  }

  /// All that it leads to is in the files already.
  const DeepEntry* deepWithBan(const Position& position) {
    if (!written_) written_.emplace(engine_.rules, filesOf(folder_));
    const Value value = written_->probe(position);
    if (!isDeep(scoreOf(value))) return nullptr;
    return &withBans_.emplace_back(DeepEntry{.plies = static_cast<std::uint32_t>(value.plies)});
  }

  const DeepList& listOf(Sector sector) {
    if (const auto own = lists_.find(sector); own != lists_.end()) return own->second;
    const auto [earlier, isNew] = earlier_.try_emplace(sector);
    if (isNew)
      earlier->second = TableFile(filesOf(folder_), TableId(engine_.tables, sector)).readDeepList();
    return earlier->second;
  }

  const Engine& engine_;
  const std::filesystem::path& folder_;
  std::map<Sector, DeepList>& lists_;
  const std::map<Sector, const SolvedTable*>& tables_;
  std::map<Sector, DeepList> earlier_;
  std::optional<Database> written_;
  std::deque<DeepEntry> withBans_;
};

void cutAt(int limit, const Layout& layout, const SolvedTable& table, DeepList& list) {
  std::erase_if(list, [&](const DeepEntry& entry) {
    if (fromStoredForm<Stretch>(entry.value()).plies <= limit) return false;
    byteOf(layout, table, entry.mover, entry.waiting) = drawScore;
    return true;
  });
}

}  // namespace

std::map<Sector, DeepList> deepValuesOf(const Engine& engine,
                                        std::span<const SolvedTable* const> tables,
                                        const SolvedTable* other,
                                        const std::filesystem::path& folder) {
  std::map<Sector, DeepList> lists;
  std::map<Sector, const SolvedTable*> known;
  if (other != nullptr) known[other->sector] = other;
  for (const SolvedTable* table : tables) {
    lists[table->sector] = listDeep(engine, *table);
    known[table->sector] = table;
  }
  Deepener(engine, folder, lists, known).run();
  if (const auto limit = engine.tables.stretchLimit(tables.front()->sector)) {
    for (auto& [sector, list] : lists) cutAt(*limit, engine.layout, *known[sector], list);
  }
  return lists;
}

}  // namespace morris
