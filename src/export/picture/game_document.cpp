#include "export/picture/game_document.h"

#include <fmt/format.h>

#include "base/text.h"
#include "drawing/diagram.h"
#include "export/captions.h"
#include "game/names.h"

namespace morris {
namespace {

constexpr double diagramSide = 215;
constexpr double diagramGap = 10;
constexpr Font noteFont = {.size = 11, .colour = softInkColour};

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

GameDocument::GameDocument(const Rules& rules, bool isBare)
    : pages_(isBare ? "Games" : titleText(rules), isBare ? "" : footText(rules)), isBare_(isBare) {}

void GameDocument::addMistake(const AnnotatedGame& game, const AnnotatedMove& move) {
  const Position shown = move.turn.shown();
  const Diagram diagram(game.rules, diagramSide);
  const Spot corner = pages_.reserve(diagramSide + 2 * diagramGap) + Spot{0, diagramGap};
  SvgCanvas& canvas = pages_.canvas();
  canvas.beginGroup("mistake", corner, positionText(game.rules.board, shown));
  diagram.draw(canvas, {}, shown);
  Spot at = {diagramSide + 2 * diagramGap, diagramGap};
  const auto write = [&](const std::string& text, Font font) {
    if (!text.empty()) at.y += canvas.paragraph(at, Pages::textWidth - at.x, text, font) + 3;
  };
  const Font bold = {.size = Pages::bodyFont.size, .bold = true};
  if (isBare_) {
    write(turnText(move.turn), bold);
  } else {
    diagram.mark(canvas, {}, move.turn.rest(move.move), "?", markColour, -1);
    diagram.mark(canvas, {}, move.turn.rest(move.best.front()), "!", inkColour, 1);
    const std::vector<std::string> verdict = game.verdictOn(move);
    write(fmt::format("{} {}{}", AnnotatedGame::numberOf(move), game.nameOf(move),
                      AnnotatedGame::markOf(move)),
          bold);
    write(fmt::format("{} {}.", playerName(move.player()), verdict[2]), Pages::bodyFont);
    write(fmt::format("Before: {}. After: {}.", verdict[0], verdict[1]), Pages::bodyFont);
  }
  write(handsText(shown), noteFont);
  canvas.endGroup();
}

void GameDocument::add(const AnnotatedGame& game) {
  ++games_;
  pages_.newPage();
  if (!isBare_) {
    pages_.paragraph(game.heading(), Pages::headingFont);
    pages_.paragraph(occasionOf(game));
    pages_.paragraph(game.annotation.turningPoint()
                         ? "A diagram shows the board before a mistake, with ? for the move played "
                           "and ! for a better one."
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
  return pages_.finish(counted(games_, "game", "games") + ", with a diagram at each mistake.");
}

}  // namespace morris
