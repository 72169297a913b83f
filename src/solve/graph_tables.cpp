#include "solve/graph_tables.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "game/sector_walk.h"
#include "graph/game_graph.h"
#include "store/table_writer.h"

namespace morris {
namespace {

constexpr double bytesForPosition = 150;
constexpr double bytesForMove = 36;
constexpr double secondsForMove = 250e-9;
/// Finding the least image of each position takes about as long as the rest.
constexpr double slownessOfFolding = 2;

/// By how much symmetry is trusted to shorten the list. Statistics and exports of a game in which
/// colours matter cover its reachable positions, so it must be listable whole.
std::uint64_t foldingGain(const Rules& rules) {
  return rules.coloursMatter() ? 1 : std::min<std::size_t>(rules.board.symmetries().size(), 16);
}

/// At most, on average: a move that closes a mill is one for each way to take men.
double capturesForMove(const Rules& rules, Sector sector) {
  const Board& board = rules.board;
  std::size_t lines = 0;
  for (const Point point : PointsOf(board.points()))
    lines = std::max(lines, board.lineSets().through(point).size());
  const double own = sector.mover / (board.size() - 1.0);
  const int ways = std::max(sector.waiting * rules.mostTaken(), 1);
  return 1 + std::min(lines * own * own, 1.0) * (ways - 1);
}

std::vector<Position> rootsOf(const Board& board, const Turns& turns) {
  std::vector<Position> roots;
  for (const auto& [sector, sides] : turns) {
    const SectorWalk walk(board, sector, Side::mover);
    for (const SectorWalk::Group& group : walk.groups()) {
      for (const Colour side : sides)
        walk.forEachIn(group, side, [&](Position root) { roots.push_back(root); });
    }
  }
  return roots;
}

/// `stored` has the storedForm() of each node's value.
void writeTable(const TableSet& tables, const GameGraph& graph, const std::vector<Value>& stored,
                const std::filesystem::path& folder, const Turns::value_type& turn) {
  const Board& board = tables.rules.board;
  const Colour first = *turn.second.begin();
  const TableId id(tables, turn.first);
  const SectorWalk walk(board, id.sector, Side::mover);
  CompressedBlocks blocks;
  ScoreCounts counts{};
  std::set<DeepEntry> deep;
  for (const SectorWalk::Group& group : walk.groups()) {
    std::vector<Score> scores;
    for (const Colour side : bothColours) {
      if (id.sides == 1 && side != first) continue;
      walk.forEachIn(group, side, [&](const Position& position) {
        const auto node = graph.find(position.canonical(board));
        // With no node, that side is never to move.
        const Value value = node ? stored[*node] : Value::draw();
        scores.push_back(scoreOf(value));
        if (side == first) counts[scores.back()] += group.images;
        if (!isDeep(scores.back())) return;
        for (const Permutation& symmetry : board.symmetries()) {
          deep.insert({.side = id.sides == 2 && side == Colour::black ? 1U : 0U,
                       .mover = symmetry.ofSet(position.mover),
                       .waiting = symmetry.ofSet(position.waiting),
                       .plies = static_cast<std::uint32_t>(value.plies)});
        }
      });
    }
    blocks.add(id, group.men, scores);
  }
  TableWriter writer(folder, id, usualFormat, board.symmetries(), walk.groups().size());
  writer.append(blocks);
  writer.finish(counts, {deep.begin(), deep.end()});
}

}  // namespace

std::optional<std::string> ruleBeyondSectors(const Rules& rules) {
  if (rules.moving == Moving::hop) return R"(moving = "hop")";
  if (rules.passes()) return R"(blocked = "passes")";
  if (rules.bansMayRecur()) return R"(mill_to_mill = "no_return", where a mill may take nothing,)";
  if (!rules.hasPlainBan()) return "first_man_not_on, at this start";
  if (rules.coloursMatter()) return "starting_lines_count = false";
  return std::nullopt;
}

SolveCost graphCost(const Rules& rules) {
  SolveCost cost;
  for (const auto& [sector, sides] : turnsOf(rules)) {
    const auto positions = static_cast<double>(arrangements(rules.board, sector) * sides.size());
    const double moves = positions * meanMoves(rules, sector);
    cost.memory += static_cast<std::uint64_t>(
        positions * bytesForPosition + moves * capturesForMove(rules, sector) * bytesForMove);
    cost.likelySeconds += moves * secondsForMove;
  }
  return cost;
}

SolveCost graphTablesCost(const Rules& rules) {
  const std::uint64_t gain = foldingGain(rules);
  if (positionBound(rules) > maxGraphPositions * gain) {
    throw Unsolvable(fmt::format(
        "{} is too large to solve: the rule {} needs the plain solver, which takes {} positions of "
        "such a game, and it has up to {}",
        printable(rules.label()), ruleBeyondSectors(rules).value_or(""),
        grouped(maxGraphPositions * gain), grouped(positionBound(rules))));
  }
  SolveCost cost = graphCost(rules);
  cost.memory /= gain;
  cost.likelySeconds *= slownessOfFolding / static_cast<double>(gain);
  return cost;
}

void writeGraphTables(const TableSet& tables, const std::filesystem::path& folder,
                      const std::set<Sector>& sectors, const SolveOptions& options) {
  const Rules& rules = tables.rules;
  const Turns turns = turnsOf(rules);
  const std::vector<Position> roots = rootsOf(rules.board, turns);
  const auto report = [&](std::size_t done) {
    if (options.stop != nullptr && *options.stop) throw Interrupted();
    // About half the time goes into what follows the listing.
    if (options.onProgress) options.onProgress(std::min(1.0 * done / roots.size(), 1.0) / 2);
  };
  const GameGraph graph(rules, roots, report);
  const std::vector<Value> stored =
      tables.holdsStretches()
          ? mapped(graph.allValues<Stretch>(rules), [](Stretch its) { return storedForm(its); })
          : graph.allValues<Value>(rules);
  for (const Sector sector : sectors) {
    report(roots.size());
    writeTable(tables, graph, stored, folder, *turns.find(sector));
  }
}

}  // namespace morris
