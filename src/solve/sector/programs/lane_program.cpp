#include "solve/sector/programs/lane_program.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <span>

namespace morris {
namespace {

constexpr int widestWindow = 32;

/// What a part of the result takes from one window of the source.
struct Pick {
  int from = 0;
  std::array<std::uint8_t, widestWindow> control;

  Pick() { control.fill(LaneProgram::nothing); }
};

/// Covers the links into one part, which are sorted by source, with few windows.
std::vector<Pick> cover(std::span<const LaneLink> links, int sourceWidth, int windowBytes) {
  assert(windowBytes <= widestWindow);
  std::vector<Pick> picks;
  for (const LaneLink link : links) {
    const int lane = link.to % windowBytes;
    auto pick = std::ranges::find_if(picks, [&](const Pick& open) {
      return link.from - open.from < windowBytes && open.control[lane] == LaneProgram::nothing;
    });
    if (pick == picks.end()) {
      pick = picks.emplace(picks.end());
      pick->from = std::min(link.from, sourceWidth - windowBytes);
    }
    pick->control[lane] = static_cast<std::uint8_t>(link.from - pick->from);
  }
  return picks;
}

}  // namespace

LaneProgram::LaneProgram(std::vector<LaneLink> links, int sourceWidth, VectorShape vector)
    : read(sourceWidth) {
  if (links.empty()) return;
  assert(std::ranges::max(links, {}, &LaneLink::from).from < sourceWidth);
  written = (std::ranges::max(links, {}, &LaneLink::to).to / vector.bytes + 1) * vector.bytes;
  if (std::ranges::all_of(links, [](LaneLink link) { return link.to == link.from; })) {
    controls.resize(written);
    for (const LaneLink link : links) controls[link.to] = 255;
    return;
  }

  const auto partOf = [&](LaneLink link) { return link.to / vector.window; };
  std::ranges::sort(links, {}, [&](LaneLink link) { return partOf(link) << 16 | link.from; });
  std::vector<std::vector<Pick>> parts(vector.bytes / vector.window);
  for (int to = 0; to < written; to += vector.bytes) {
    std::size_t shuffles = 0;
    for (int part = to / vector.window; std::vector<Pick>& picks : parts) {
      picks =
          cover(std::ranges::equal_range(links, part++, {}, partOf), sourceWidth, vector.window);
      shuffles = std::max(shuffles, picks.size());
    }
    if (shuffles == 0) continue;
    targets.push_back({static_cast<std::uint16_t>(to), static_cast<std::uint16_t>(shuffles)});
    for (std::size_t shuffle = 0; shuffle < shuffles; ++shuffle) {
      for (const std::vector<Pick>& picks : parts) {
        const Pick pick = shuffle < picks.size() ? picks[shuffle] : Pick();
        windows.push_back(static_cast<std::uint16_t>(pick.from));
        controls.insert(controls.end(), pick.control.begin(), pick.control.begin() + vector.window);
      }
    }
  }
  controls.shrink_to_fit();
}

}  // namespace morris
