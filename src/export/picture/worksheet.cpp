#include "export/picture/worksheet.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "drawing/diagram.h"
#include "drawing/markup.h"
#include "export/captions.h"
#include "export/picture/pages.h"
#include "game/names.h"
#include "game/rule_keys.h"
#include "report/puzzle_text.h"
#include "report/ranking.h"
#include "values/assessment.h"

namespace morris {
namespace {

using Problem = Worksheet::Problem;

constexpr int linePlies = 11;
constexpr double problemGap = 22;
/// Under each diagram, for a pupil's answer.
constexpr double writingRoom = 24;
constexpr Font numberFont = {.size = 13, .bold = true};
constexpr Font captionFont = {.size = 11};

std::vector<std::string> captionOf(const Problem& problem, double width) {
  const Game& game = problem.situation.game;
  const int clock = game.quietPlies();
  std::vector<std::string> lines;
  for (const std::string& text :
       {joined(notesOn(game.rules().board, problem.situation.shown()), ". "),
        clock > 0 && game.moveLimit()
            ? fmt::format("Move limit: {} of {} gone", clock, pliesText(*game.moveLimit()))
            : "",
        problem.puzzle ? promptText(*problem.puzzle) : "", problem.caption}) {
    if (!text.empty())
      std::ranges::move(captionFont.wrap(plainText(text), width), std::back_inserter(lines));
  }
  return lines;
}

void addDiagrams(Pages& pages, const Rules& rules, const std::vector<Problem>& problems) {
  constexpr double numberHeight = 20;
  const std::size_t columns = pages.columnsOf(175, problems.size() <= 4 ? 2 : 3);
  const double width = pages.textWidth() / columns - problemGap;
  const Diagram diagram(rules, width);
  const auto captions =
      mapped(problems, [&](const Problem& problem) { return captionOf(problem, width); });
  const auto heightOf = [&](std::size_t index) {
    const double height = numberHeight + diagram.size().y +
                          captions[index].size() * captionFont.lineHeight() + writingRoom +
                          problemGap;
    if (height > pages.textHeight()) {
      throw InputError(fmt::format("the caption of diagram {} is too long for a page", index + 1));
    }
    return height;
  };
  pages.grid(problems.size(), columns, heightOf, [&](std::size_t index, Spot corner) {
    const Situation& situation = problems[index].situation;
    SvgCanvas& canvas = pages.canvas();
    canvas.beginGroup("problem", corner, positionText(rules.board, situation.shown()));
    const std::string task =
        situation.game.ending() ? "The game is over" : turnText(situation.turn());
    canvas.text({0, numberHeight / 2}, fmt::format("{}. {}", index + 1, task), numberFont);
    diagram.draw(canvas, {0, numberHeight}, situation.shown());
    Spot at = {0, numberHeight + diagram.size().y + 3 - captionFont.lineHeight() / 2};
    for (const std::string& line : captions[index]) {
      at.y += captionFont.lineHeight();
      canvas.text(at, line, captionFont);
    }
    canvas.endGroup();
  });
}

/// Which moves are right, and what the others do.
std::string choicesText(const Board& board, const Situation& situation,
                        const Assessment& assessment) {
  const Worth value = assessment.value;
  const std::vector<Move> best = assessment.best();
  const auto names = [&](const std::vector<Move>& moves) {
    return listed(namesOf(board, situation.turn().rests(moves)), "or");
  };
  if (!value.isDecided()) return "";
  if (value.isLoss()) return fmt::format(" The longest defence is {}.", names(best));
  const std::string advice = " Play " + names(best);
  const bool doAllKeep = assessment.moves.back().value.least() == value.least();
  if (value.isDraw() && doAllKeep) return " Every move keeps the draw.";
  if (!assessment.isExact()) return advice + ".";
  if (value.isDraw()) return advice + "; every other move loses.";
  std::vector<Move> slower;
  for (const ValuedMove& ranked : std::span(assessment.moves).subspan(best.size())) {
    if (ranked.value.isWin()) slower.push_back(ranked.move);
  }
  if (slower.empty()) return advice + (doAllKeep ? "." : "; no other move wins.");
  return fmt::format("{}; {} {}.", advice, names(slower),
                     value.mayTakeLonger() ? "also wins" : "wins more slowly");
}

std::string answerTo(const Oracle& oracle, const Problem& problem, Doubt& doubt) {
  const Rules& rules = oracle.rules();
  if (problem.puzzle) return answerText(rules, *problem.puzzle);
  const Situation& situation = problem.situation;
  const Assessment assessment = assess(oracle, situation.game);
  if (assessment.ending) {
    return "The game is over. " + endingText(rules, situation.shown(), *assessment.ending) + ".";
  }
  std::string text = verdictText(situation.turn(), assessment.value) +
                     choicesText(rules.board, situation, assessment);
  if (const auto plies = assessment.value.plies(); plies > 1) {
    const std::vector<Move> line =
        bestLine(oracle, situation.game, linePlies, Taste::traps, assessment.moves);
    text += fmt::format(" Best play{}: {} {}.", plies > linePlies ? " begins" : "",
                        moveName(rules.board, situation.turn().rest(line.front())),
                        moveNames(rules.board, std::span(line).subspan(1)));
  }
  doubt = std::max(doubt, assessment.doubt());
  return text + doubtSentence(assessment.doubt());
}

}  // namespace

std::vector<Picture> Worksheet::pages(const Oracle& oracle, ShownWidth shown, Doubt& doubt) const {
  constexpr double numberWidth = 38;
  const Rules& rules = oracle.rules();
  const std::string heading = title.empty() ? titleText(rules) : title;
  Pages pages(Sheet::page(shown), heading, footText(rules));
  pages.heading(heading);
  pages.paragraph(fmt::format("{}Find the best move in each diagram.",
                              title.empty() ? "" : titleText(rules) + ". "));
  pages.paragraph(howToPlay(rules), captionFont);
  pages.skip(problemGap / 2);
  addDiagrams(pages, rules, problems);
  pages.newPage();
  pages.heading("Answers");
  for (std::size_t number = 0; const Problem& problem : problems) {
    const std::string answer = answerTo(oracle, problem, doubt);
    const double width = pages.textWidth() - numberWidth;
    const Font font = pages.bodyFont();
    pages.skip(7);
    const Spot corner = pages.reserve(font.wrap(answer, width).size() * font.lineHeight());
    pages.canvas().paragraph(corner, numberWidth, fmt::format("{}.", ++number),
                             {.size = font.size, .bold = true});
    pages.canvas().paragraph(corner + Spot{numberWidth, 0}, width, answer, font);
  }
  pages.skip(problemGap);
  pages.paragraph("A ply is one side's turn. " + origin, {.size = 11, .colour = softInkColour});
  return pages.finish(counted(problems.size(), "diagram", "diagrams") + ", and the answers.");
}

std::vector<Picture> Worksheet::barePages(const Rules& rules, ShownWidth shown) const {
  Pages pages(Sheet::page(shown), "Diagrams", "");
  addDiagrams(pages, rules, problems);
  return pages.finish(counted(problems.size(), "diagram", "diagrams") + ".", true);
}

}  // namespace morris
