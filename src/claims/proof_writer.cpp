#include "claims/proof_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/position_walk.h"
#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "claims/proof.h"
#include "game/names.h"

namespace morris {
namespace {

using MoveValue = std::function<Value(const Position&, Move)>;

/// The winner hurries and the loser delays, which is also right against the move limit. Only
/// positions that the game has already seen call for solving again.
MoveValue moveValuesFor(const Game& game, bool appliesDrawRules, const Oracle& oracle) {
  if (!appliesDrawRules || !oracle.isListable()) {
    return [&oracle](const Position& position, Move move) { return oracle.value(position, move); };
  }
  const GameGraph& graph = oracle.graph();
  const auto nodeOf = [&graph](const Position& position) {
    return graph.find(position).value_or(0);
  };
  std::vector<GameGraph::Node> drawn;
  for (const Position& seen : game.positions()) {
    if (drawsOnReturn(game, seen)) drawn.push_back(nodeOf(seen));
  }
  return [nodeOf, values = graph.valuesWithDrawn(drawn)](const Position& position, Move move) {
    return values[nodeOf(play(position, move))].forPreviousMover();
  };
}

void appendValue(std::string& text, const SettledValue& value, bool appliesDrawRules,
                 const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  Game game(rules);
  for (const Move move : value.after) game.play(move);
  text += fmt::format("\nafter{}{}\nvalue {}\n", value.after.empty() ? "" : " ",
                      moveNames(rules.board, value.after), resultName(value.forWhite));
  const MoveValue valueOfMove = moveValuesFor(game, appliesDrawRules, oracle);
  for (const Goal goal : goalsFor(value.forWhite, appliesDrawRules)) {
    text += fmt::format("strategy {}\n", colourName(goal.side));
    replayStrategy(game, goal, [&](const Position& position) {
      const Move best = std::ranges::max(movesByRank(rules, position), {},
                                         [&](Move move) { return valueOfMove(position, move); });
      text += positionCells(rules.board, position) + "," + moveName(rules.board, best) + "\n";
      return best;
    });
  }
}

}  // namespace

bool hasProof(const Finding& finding) {
  return !finding.rules.captures() && !finding.settled.empty();
}

std::string proofText(const Finding& finding, Oracles& oracles) {
  std::string text = fmt::format(
      "morris-proof {}\nclaim {}\nversion {}\nrules {}\nfingerprint {}\ndraw-rules {}\n"
      "# A row is white,black,white_in_hand,black_in_hand,to_move,move.\n",
      proofFormat, finding.id, programVersion(), printable(finding.rules.label()),
      fingerprint(finding.rules), finding.appliesDrawRules ? "applied" : "ignored");
  for (const SettledValue& value : finding.settled) {
    appendValue(text, value, finding.appliesDrawRules, oracles.of(finding.rules));
  }
  text += "\nend\n";
  if (text.size() > maxProofBytes) {
    throw InputError(fmt::format("the proof of {} would be larger than the limit of {}", finding.id,
                                 byteSize(maxProofBytes)));
  }
  return text;
}

std::string proofStem(const Finding& finding) {
  constexpr std::size_t longest = 100;
  std::string rules = std::filesystem::path(finding.rules.name).stem().string();
  for (const std::string& change : finding.rules.changes) rules += "_" + change;
  rules = lowercase(rules.substr(0, longest));
  std::ranges::replace_if(
      rules, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_'; }, '-');
  return finding.id + "." + rules;
}

}  // namespace morris
