#include "claims/proof_writer.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "base/version.h"
#include "claims/evidence.h"
#include "claims/kinds.h"
#include "claims/proof.h"
#include "game/names.h"

namespace morris {
namespace {

void appendValue(std::string& text, const SettledValue& value, bool appliesDrawRules,
                 const Oracle& oracle) {
  const Rules& rules = oracle.rules();
  const Game game = gameAfter(rules, value.after);
  text += fmt::format("\nafter{}{}\nvalue {}\n", value.after.empty() ? "" : " ",
                      moveNames(rules.board, value.after),
                      resultNames().at(static_cast<std::size_t>(value.forWhite)));
  // The positions that the game has brought near a repetition stay so all through the strategy.
  Question question = game;
  for (const Goal goal : goalsFor(value.forWhite, appliesDrawRules)) {
    text += fmt::format("strategy {}\n", colourName(goal.side));
    replayStrategy(game, goal, [&](const Position& position) {
      question.turn = {position};
      const std::vector<Move> byRank = movesByRank(rules, position);
      const Move best = *std::ranges::find_first_of(byRank, oracle.ask(question).steadyMoves());
      text += joined(positionCells(rules.board, position), ",") + "," +
              moveName(rules.board, best) + "\n";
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
    appendValue(text, value, finding.appliesDrawRules,
                oracleFor(finding.rules, finding.appliesDrawRules, oracles));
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
