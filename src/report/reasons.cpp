#include "report/reasons.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "game/names.h"
#include "report/board_text.h"
#include "report/table.h"

namespace morris {
namespace {

std::string finishText(const Rules& rules, const Position& after) {
  const std::string_view loser = playerName(after.toMove);
  if (leavesNoMove(endingOf(rules, after))) return fmt::format("leaves {} no move", loser);
  if (rules.captures()) return fmt::format("leaves {} fewer than {} men", loser, fewestMen);
  return "completes the line " + pointNames(rules.board, winningLine(rules, after));
}

/// To follow a move: "threatens a line at c1".
std::string ideaText(const Rules& rules, const Idea& idea) {
  const std::string_view other = playerName(opposite(idea.position.toMove));
  const std::string_view line = rules.captures() ? "mill" : "line";
  const auto names = [&](PointSet points, std::string_view conjunction = "and") {
    return listed(namesOf(rules.board, points), conjunction);
  };
  std::string threat = fmt::format("threatens a {} at {}", line, names(idea.points, "or"));
  std::string capture =
      fmt::format("takes {}'s {} on {}", other, idea.move.alsoTaken == noPoint ? "man" : "men",
                  names(idea.move.victims()));
  switch (idea.kind) {
    case Idea::Kind::finish:
      return finishText(rules, play(rules, idea.position, idea.move));
    case Idea::Kind::runningMill:
      return fmt::format("{} a running mill between {}",
                         idea.move.isCapture() ? capture + " with" : "leaves", names(idea.points));
    case Idea::Kind::capture:
      return capture;
    case Idea::Kind::fork:
      return fmt::format("makes a {} threat at {}",
                         sizeOf(idea.points) == 2 ? "double" : "multiple", names(idea.points));
    case Idea::Kind::sureThreat:
      return fmt::format("{} that {} cannot stop", threat, other);
    case Idea::Kind::zugzwang:
      return fmt::format("puts {} in zugzwang", other);
    case Idea::Kind::sacrifice:
      return "offers a man";
    case Idea::Kind::openMill:
      return "opens a mill";
    case Idea::Kind::block:
      return fmt::format("stops {}'s threat{}", other, idea.points == 0 ? "" : " and " + threat);
    case Idea::Kind::threat:
      return threat;
    case Idea::Kind::shutIn:
      return fmt::format("shuts in {}'s {} on {}", other, sizeOf(idea.points) == 1 ? "man" : "men",
                         names(idea.points));
    case Idea::Kind::quiet:
      break;
  }
  return "";
}

/// What follows the reply in the one line.
std::string sequelText(const Rules& rules, const Refutation& refutation) {
  const std::string_view loser = playerName(opposite(refutation.position.toMove));
  bool hasTaken = refutation.line.front().isCapture();
  std::vector<std::string> parts;
  for (const auto& [ply, idea] : std::span(refutation.events).subspan(1)) {
    std::string deed = ideaText(rules, idea);
    const bool isFinish = idea.kind == Idea::Kind::finish;
    if (idea.move.isCapture() && !std::exchange(hasTaken, true)) {
      const std::string first = fmt::format("takes {}'s first man", loser);
      const Idea rest = {idea.position, isFinish ? idea.move : idea.move.takingNothing(), idea.kind,
                         idea.points};
      deed = idea.kind == Idea::Kind::capture ? first : first + " and " + ideaText(rules, rest);
    } else if (isFinish && rules.captures() && !hasTaken) {
      deed += " with no man taken from him";
    }
    parts.push_back(fmt::format("{} on ply {} {}", moveName(rules.board, idea.move), ply, deed));
  }
  if (parts.empty()) return "";
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return "; in one line of best play, " + joined(parts, ", ");
}

std::string holdingText(const Refutation& refutation) {
  std::string text = refutation.value.isDraw() ? "holds the draw" : "at least draws";
  text += " against any play";
  if (refutation.needsDrawRule) text += ", thanks to the draw rules";
  const int others = refutation.drawingReplies - 1;
  if (others < 0) return text;
  if (others == 0) return text + "; no other reply does";
  return fmt::format(
      "{}; so {}", text,
      others == 1 ? "does one other reply" : fmt::format("do {} other replies", others));
}

}  // namespace

std::string ideaClause(const Rules& rules, const Idea& idea) {
  return idea.kind == Idea::Kind::quiet ? "a quiet move" : "which " + ideaText(rules, idea);
}

std::string reasonText(const Rules& rules, const Refutation& refutation) {
  const std::string opening =
      refutation.completion
          ? fmt::format("Even after {}, ", moveName(rules.board, *refutation.completion))
          : "";
  const std::string_view replier = playerName(refutation.position.toMove);
  if (refutation.ending) {
    return fmt::format("{}{} needs no reply, since the game is over ({}).", opening, replier,
                       endingText(rules, refutation.position, *refutation.ending));
  }
  const Idea& reply = refutation.events.front().idea;
  const std::string head = fmt::format("{}{} replies {}, {}", opening, replier,
                                       moveName(rules.board, reply.move), ideaClause(rules, reply));
  if (reply.kind == Idea::Kind::finish) return head + ", and wins at once.";
  if (!refutation.value.isWin()) return head + ", and " + holdingText(refutation) + ".";
  return head + ", and wins against any defence" + sequelText(rules, refutation) + ".";
}

std::string momentText(const Rules& rules, const Refutation& refutation) {
  return capitalised(whereText(rules.board, refutation.toMoment()));
}

std::string momentDiagram(const Rules& rules, const Refutation& refutation, bool colour) {
  if (refutation.events.empty()) return "";
  const Idea& idea = refutation.moment().idea;
  return wrapped(momentText(rules, refutation) + ":") + "\n" +
         drawBoard(rules.board, play(rules, idea.position, idea.move), idea.move, colour);
}

}  // namespace morris
