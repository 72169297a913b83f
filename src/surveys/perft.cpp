#include "surveys/perft.h"

#include <fmt/format.h>

#include <unordered_map>

#include "base/error.h"
#include "base/progress_sum.h"
#include "base/text.h"
#include "base/threads.h"
#include "game/moves.h"

namespace morris {
namespace {

/// Positions, up to symmetry, with the number of ways to each.
using Layer = std::unordered_map<Position, std::uint64_t, PositionHash>;
using Counts = std::vector<std::uint64_t>;

void add(Counts& counts, std::size_t ply, std::uint64_t ways, std::uint64_t times) {
  if (__builtin_mul_overflow(ways, times, &ways) ||
      __builtin_add_overflow(counts[ply], ways, &counts[ply])) {
    throw InputError(fmt::format("the count for {} plies does not fit in 64 bits", ply + 1));
  }
}

void addAll(Counts& counts, const Counts& more) {
  for (std::size_t ply = 0; ply < more.size(); ++ply) add(counts, ply, more[ply], 1);
}

/// Counts the layer's moves, and gives the next layer. If that is too large, it does neither.
std::optional<Layer> advance(const Rules& rules, const Layer& layer, std::size_t mostKept,
                             Counts& counts, std::size_t ply) {
  Layer next;
  for (const auto& [position, ways] : layer) {
    const MoveList moves = legalMoves(rules, position);
    add(counts, ply, ways, moves.size());
    for (const Move move : moves) next[play(rules, position, move).canonical(rules.board)] += ways;
    if (next.size() <= mostKept) continue;
    counts[ply] = 0;
    return std::nullopt;
  }
  return next;
}

void search(const Rules& rules, const Position& position, std::uint64_t ways, Counts& counts,
            std::size_t ply) {
  const MoveList moves = legalMoves(rules, position);
  add(counts, ply, ways, moves.size());
  if (ply + 1 == counts.size()) return;
  for (const Move move : moves) search(rules, play(rules, position, move), ways, counts, ply + 1);
}

}  // namespace

Perft perft(const Rules& rules, const Position& root, int depth, const PerftOptions& options) {
  Counts counts(depth);
  Layer layer = {{root, 1}};
  std::size_t ply = 0;
  for (; ply + 1 < counts.size(); ++ply) {
    auto next = advance(rules, layer, options.mostKept, counts, ply);
    if (!next) break;
    layer = std::move(*next);
  }
  std::vector<Counts> parts(Threads::count(), Counts(depth));
  ProgressSum progress(layer.size(), options.onProgress);
  const auto entries = mapped(layer, [](const Layer::value_type& entry) { return &entry; });
  Threads().forEach(entries.size(), [&](std::size_t item, int thread) {
    // Counted apart, since the threads' counts lie side by side in memory.
    Counts own(depth);
    search(rules, entries[item]->first, entries[item]->second, own, ply);
    addAll(parts[thread], own);
    progress.add(1);
  });
  for (const Counts& part : parts) addAll(counts, part);
  return {rules, root, counts};
}

}  // namespace morris
