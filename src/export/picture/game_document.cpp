#include "export/picture/game_document.h"

#include <fmt/format.h>

#include "base/text.h"
#include "drawing/diagram.h"
#include "export/captions.h"
#include "game/names.h"
#include "report/reasons.h"

namespace morris {
namespace {

constexpr double diagramSide = 190;
constexpr double smallestDiagram = 140;
constexpr double diagramGap = 10;
constexpr double narrowestText = 240;
constexpr Font noteFont = {.size = 10.5, .colour = softInkColour};

/// Those of the record's tags that tell where and when it was played.
std::string occasionOf(const AnnotatedGame& game) {
  std::vector<std::string> parts = {titleText(game.rules)};
  for (const char* name : {"Event", "Site", "Date"}) {
    const Tag* tag = game.record.tag(name);
    if (tag != nullptr && tag->value.find_first_not_of("?. ") != std::string::npos) {
      parts.push_back(tag->value);
    }
  }
  if (game.result() != "*") parts.push_back(game.result());
  return joined(parts, ", ");
}

}  // namespace

GameDocument::GameDocument(const Rules& rules, bool isBare, ShownWidth shown)
    : pages_(Sheet::page(shown), isBare ? "Games" : titleText(rules),
             isBare ? "" : footText(rules)),
      isBare_(isBare) {}

void GameDocument::addMistake(const AnnotatedGame& game, const AnnotatedMove& move) {
  const Rules& rules = game.rules;
  const Position shown = move.turn.shown();
  const double besideText = (pages_.textWidth() - narrowestText) / 2 - diagramGap;
  const bool isTextBeside = besideText >= smallestDiagram;
  const double side =
      std::min(diagramSide, isTextBeside ? besideText : (pages_.textWidth() - diagramGap) / 2);
  const Diagram diagram(rules, side);
  const bool hasMoment = !isBare_ && move.why && !move.why->events.empty();
  const double diagramsWidth = (hasMoment ? 2 : 1) * (side + diagramGap);

  Column before(side);
  before.skip(diagram.size().y + 2);
  before.write(joined(notesOn(rules.board, shown), ". "), noteFont);
  Column after(side);
  after.skip(diagram.size().y + 2);
  if (hasMoment) after.write(momentText(rules, *move.why), noteFont);
  Column text(pages_.textWidth() - (isTextBeside ? diagramsWidth : 0));
  const Font body = pages_.bodyFont();
  text.write(isBare_ ? turnText(move.turn) : game.titleOf(move), {.size = body.size, .bold = true});
  if (!isBare_) {
    const std::vector<std::string> verdict = game.verdictOn(move);
    text.write(fmt::format("{} {}.", playerName(move.player()), verdict[2]), body);
    text.write(fmt::format("Before: {}. After: {}.", verdict[0], verdict[1]), body);
    if (move.why) text.write(reasonText(rules, *move.why), body);
  }

  const double diagramsHeight = std::max(before.height(), after.height());
  const Spot textCorner = isTextBeside ? Spot{diagramsWidth, 0} : Spot{0, diagramsHeight + 4};
  const double height = std::max(diagramsHeight, textCorner.y + text.height());
  const Spot corner = pages_.reserve(height + 2 * diagramGap) + Spot{0, diagramGap};
  SvgCanvas& canvas = pages_.canvas();
  canvas.beginGroup("mistake", corner, positionText(rules.board, shown));
  diagram.draw(canvas, {}, shown);
  before.draw(canvas, {});
  if (!isBare_) {
    diagram.mark(canvas, {}, move.turn.rest(move.move), "?", markColour, -1);
    diagram.mark(canvas, {}, move.turn.rest(move.best.front()), "!", inkColour, 1);
  }
  if (hasMoment) {
    const Idea& idea = move.why->moment().idea;
    canvas.beginGroup("moment", {side + diagramGap, 0});
    diagram.draw(canvas, {}, play(rules, idea.position, idea.move), idea.move);
    diagram.ring(canvas, {}, idea.points);
    after.draw(canvas, {});
    canvas.endGroup();
  }
  text.draw(canvas, textCorner);
  canvas.endGroup();
}

void GameDocument::add(const AnnotatedGame& game) {
  ++games_;
  pages_.newPage();
  if (!isBare_) {
    pages_.heading(game.heading());
    pages_.paragraph(occasionOf(game));
    pages_.paragraph(
        game.annotation.turningPoint()
            ? "The first diagram shows the board before a mistake, with ? for the move "
              "played and ! for a better one. The second shows why it fails: a red dot marks the "
              "last move, and rings the points that matter. Plies count from the reply."
            : "",
        noteFont);
    pages_.skip(diagramGap);
  }
  std::vector<std::string> run;
  for (const AnnotatedMove& move : game.annotation.moves) {
    if (move.isMistake()) {
      pages_.paragraph(joined(std::exchange(run, {})));
      addMistake(game, move);
      if (!isBare_) continue;
    }
    // A number stays on the line of its move.
    const bool hasNumber = run.empty() || move.player() == Colour::white;
    run.push_back((hasNumber ? AnnotatedGame::numberOf(move) + "\u00a0" : "") + game.nameOf(move));
  }
  pages_.paragraph(joined(run));
  if (isBare_) return;
  pages_.skip(diagramGap);
  for (const std::string& sentence : game.summary()) pages_.paragraph(sentence);
  for (const std::string& remark : game.remarks())
    pages_.paragraph("Remark: " + remark + ".", noteFont);
}

std::vector<Picture> GameDocument::finish() {
  return pages_.finish(counted(games_, "game", "games") + ", with diagrams at each mistake.");
}

}  // namespace morris
