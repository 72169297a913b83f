#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "analysis/graph_shape.h"
#include "analysis/statistics.h"

namespace morris {

/// Which positions were counted.
enum class Coverage : std::uint8_t { reachable, classes, arrangements };

enum class Grouping : std::uint8_t { value, depth, phase, sector };

struct ListedGame {
  GameGraph graph;
  GraphShape shape;
};

/// All that `stats` can tell of a game.
struct StatisticsReport {
  Rules rules;
  Coverage coverage = Coverage::reachable;
  Value start;
  Statistics statistics;
  std::optional<ListedGame> listed;
};

/// One grouping, or else the overview: phases, depths and the graph's shape.
std::string statisticsText(const StatisticsReport& report, std::optional<Grouping> grouping);
std::string statisticsCsv(const Statistics& statistics, Grouping grouping);
/// One grouping, or else them all and the graph's shape.
std::string statisticsJson(const StatisticsReport& report, std::optional<Grouping> grouping);

}  // namespace morris
