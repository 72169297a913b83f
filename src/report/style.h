#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.h"
#include "game/worth.h"

namespace morris {

enum class Format : std::uint8_t {
  text,
  json,
  jsonl,
  csv,
  markdown,
  latex,
  pgn,
  fen,
  sqlite,
  dot,
  graphml,
  html,
  outcomes,
  svg,
  pdf,
  png
};

/// In that order.
inline constexpr auto formatNames = std::to_array<std::string_view>(
    {"text", "json", "jsonl", "csv", "markdown", "latex", "pgn", "fen", "sqlite", "dot", "graphml",
     "html", "outcomes", "svg", "pdf", "png"});

constexpr std::string_view formatName(Format format) {
  return formatNames.at(static_cast<std::size_t>(format));
}
constexpr bool isJson(Format format) { return format == Format::json || format == Format::jsonl; }
constexpr bool isPicture(Format format) { return format >= Format::svg; }

/// How a result is to be written.
struct Style {
  Format format = Format::text;
  bool colour = false;
  /// What every suggested command needs in order to work as pasted.
  std::vector<std::string> sharedOptions;
  // These two are for a command that will be run in another terminal.
  std::string program = "morris";
  std::string folder;  ///< the one that rule files are named from

  /// "morris NAME ARGUMENTS MORE", and then the shared options.
  std::string command(const std::string& name, const std::vector<std::string>& arguments,
                      const std::vector<std::string>& more = {}) const;
};

/// The command that builds all the tables of these rules.
std::string solveCommand(const Rules& rules, const Style& style);
/// The one that stores the positions that play can reach.
std::string reachCommand(const Rules& rules, const Style& style);
/// Why a value is undecided, and what to do about it.
std::string doubtAdvice(Doubt doubt, const Rules& rules, const Style& style);

}  // namespace morris
