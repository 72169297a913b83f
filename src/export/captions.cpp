#include "export/captions.h"

#include <fmt/format.h>

#include "base/text.h"
#include "base/version.h"
#include "game/names.h"

namespace morris {
namespace {

std::string movesKept(const Subgraph& graph) {
  const GraphRequest& request = graph.request;
  if (!request.strategy) return request.bestOnly ? "Every best move" : "Every move";
  return fmt::format("How {} {} against every {}reply", playerName(*request.strategy),
                     graph.nodes.front().value.isDraw() ? "draws or wins" : "wins",
                     request.bestOnly ? "best " : "");
}

}  // namespace

std::string titleText(const Rules& rules) {
  return rules.changes.empty() ? rules.title : headingText(rules);
}

std::string citationText(const Rules& rules) {
  return fmt::format("Rules {}, fingerprint {}, morris {}", rules.label(), fingerprint(rules),
                     programVersion());
}

std::string positionText(const Board& board, const Position& position) {
  std::string text;
  for (const Colour colour : {Colour::white, Colour::black}) {
    text += playerName(colour);
    if (position.men(colour) != 0) text += " " + pointNames(board, position.men(colour));
    if (position.hand(colour) > 0) text += fmt::format(" ({} in hand)", position.hand(colour));
    text += "; ";
  }
  return text + fmt::format("{} to move", playerName(position.toMove));
}

std::string shortResultText(Value value, Colour toMove) {
  if (value.isDraw()) return "Draw";
  if (value.plies == 0) return resultText(value, toMove);
  return fmt::format("{} in {}", playerName(value.isWin() ? toMove : opposite(toMove)),
                     pliesText(value.plies));
}

std::string graphSummary(const Rules& rules, const Subgraph& graph) {
  const GraphRequest& request = graph.request;
  return fmt::format(
      "{}{}, from {}.{}", movesKept(graph),
      request.depth ? " for " + pliesText(*request.depth) : "",
      request.root == Position::start(rules) ? "the start"
                                             : positionText(rules.board, request.root),
      request.fold ? " Of moves and positions that are symmetric, one stands for all." : "");
}

}  // namespace morris
