#pragma once

// Each result as a whole document, in the format that the style names: text or JSON, unless a
// comment says otherwise. Batches and annotated games are written piece by piece instead.

#include <string>
#include <vector>

#include "base/shell.h"
#include "base/text.h"
#include "claims/proof.h"
#include "claims/tip_search.h"
#include "claims/verify.h"
#include "packing/outcome_check.h"
#include "players/level_odds.h"
#include "report/style.h"
#include "surveys/check.h"
#include "surveys/comparison.h"
#include "surveys/images.h"
#include "surveys/path.h"
#include "surveys/perft.h"
#include "surveys/statistics.h"
#include "values/outcome_advice.h"

namespace morris {

std::string render(const Rules& rules, const Style& style);
std::string render(const Images& images, const Style& style);
/// A sentence or two on how many there are.
std::string imagesSummary(const Images& images);
std::string render(const std::vector<Rules>& games, const Style& style);
std::string render(const DatabaseHome& home, const std::vector<StoredDatabase>& databases,
                   const Style& style);
std::string render(const Comparison& comparison, const Style& style);
/// Also CSV.
std::string render(const StartValues& starts, const Style& style);
std::string render(const Perft& perft, const Style& style);
std::string render(const Path& path, const Style& style);
/// Solved games side by side.
std::string render(const std::vector<Statistics>& summaries, const Style& style);
/// What solving the games would take, and what the machine has.
std::string render(const std::vector<std::pair<Rules, SolveCost>>& costs, std::uint64_t memory,
                   std::uint64_t disk, const Style& style);

/// Also JSON on one line, and CSV.
std::string render(const Advice& advice, const Style& style);
/// Sentences on how repetition and the move limit changed the values, and on any that is undecided.
std::vector<std::string> notesOn(const Advice& advice, const Style& style = {});

/// The same three.
std::string render(const OutcomeAdvice& advice, const Style& style);
std::vector<std::string> notesOn(const OutcomeAdvice& advice, const Style& style);
inline constexpr std::string_view noLengthsNote =
    "A file of outcomes has no lengths, so the best moves are all that keep the outcome.";

enum class Grouping : std::uint8_t { value, depth, phase, sector, endgame };
inline constexpr std::array groupingNames = {"value", "depth", "phase", "sector", "endgame"};

constexpr std::string_view coverageName(Coverage coverage) {
  return std::array{"reachable", "classes", "arrangements"}.at(static_cast<std::size_t>(coverage));
}

/// One grouping, or else an overview. Also CSV.
std::string render(const Statistics& statistics, std::optional<Grouping> by, const Style& style);

/// How many there are, and of what: "5,381 reachable positions, finished ones included."
std::string countedText(const Statistics& statistics);
/// "with the clock at 0, the move limit makes draws of 3 wins and 2 losses".
std::string spoiltText(const Statistics& statistics, const Style& style);

/// Only text can be a summary. A table alone may also be CSV or LaTeX.
enum class Detail : std::uint8_t { table, summary, evidence };
/// Also Markdown, in which no chapter depends on another.
std::string render(const std::vector<Chapter>& chapters, Detail detail, const Style& style);
std::string render(const Card& card, const Style& style);

// Only text.
std::string render(const CheckReport& report, const Style& style);
std::string render(const OutcomeCheck& check, const Style& style);
std::string render(const Rules& rules, const std::vector<ProvenValue>& values, const Style& style);
std::string render(const Rules& rules, const std::vector<LevelOdds>& odds, const Style& style);

// For a game that is being played.
std::string standingText(const Situation& situation, bool colour);

}  // namespace morris
