#include "drawing/diagram.h"

#include <algorithm>

#include "game/names.h"

namespace morris {

Diagram::Diagram(const Rules& rules, double side)
    : textSize_(std::clamp(side / 20, 10.0, 16.0)),
      board_(BoardPicture::fitting(rules, side - gutter())) {}

void Diagram::draw(SvgCanvas& canvas, Spot corner, const Position& position,
                   std::optional<Move> lastMove) const {
  canvas.beginGroup("board", corner + Spot{gutter(), 0});
  board_.draw(canvas, position, lastMove);
  board_.drawCoordinates(canvas, textSize_);
  canvas.endGroup();
}

void Diagram::label(SvgCanvas& canvas, Spot corner, Point point, std::string_view name) const {
  const Font font = {.size = textSize_, .anchor = "middle"};
  const Spot centre = corner + Spot{gutter(), 0} + board_.spot(point);
  const Spot size = {font.widthOf(name) + 2, textSize_ + 1};
  canvas.box(centre - size * 0.5, size, 3, paperColour);
  canvas.text(centre, name, font);
}

void Diagram::mark(SvgCanvas& canvas, Spot corner, Move move, const std::string& sign,
                   std::string_view colour, int side) const {
  const Font font = {.size = textSize_, .colour = paperColour, .anchor = "middle", .bold = true};
  const auto badge = [&](Point point, const std::string& text) {
    const Spot size = {std::max(font.widthOf(text) + 2, textSize_ + 2), textSize_ + 2};
    const Spot centre = board_.spot(point) + Spot{side * (size.x / 2 + 2), -size.y / 2 - 2};
    canvas.box(centre - size * 0.5, size, 2, colour, {.colour = paperColour, .width = 0.8});
    canvas.text(centre, text, font);
  };
  canvas.beginGroup("move", corner + Spot{gutter(), 0});
  if (move.isStep()) board_.drawArrow(canvas, move, {.colour = colour, .width = 2.2});
  if (move.isPlacement()) {
    canvas.circle(board_.spot(move.to), 0.4 * board_.manRadius(), colour);
  }
  if (move.to != noPoint) badge(move.to, sign);
  for (const Point victim : PointsOf(move.victims())) badge(victim, "x" + sign);
  canvas.endGroup();
}

void Diagram::ring(SvgCanvas& canvas, Spot corner, PointSet points) const {
  for (const Point point : PointsOf(points)) {
    canvas.circle(corner + Spot{gutter(), 0} + board_.spot(point), board_.manRadius() + 2.5, "none",
                  {.colour = markColour, .width = 1.6});
  }
}

Picture barePicture(const Rules& rules, const Turn& turn, ShownWidth shown) {
  constexpr double margin = 8;
  const double side = fittedWidth(shown, 120, 296) - 2 * margin;
  const Diagram diagram(rules, side);
  const Font font = {.size = diagram.textSize()};
  const Position position = turn.shown();
  const auto ending = endingOf(rules, turn.position);
  SvgCanvas canvas;
  diagram.draw(canvas, {margin + (side - diagram.size().x) / 2, margin}, position);
  double y = margin + diagram.size().y + 6;
  std::vector<std::string> lines = notesOn(rules.board, position);
  if (!ending) lines.insert(lines.begin(), turnText(turn));
  for (const std::string& line : lines) {
    const double indent = 2 * font.size;
    y += canvas.paragraph({margin + indent, y}, side - indent, line, font);
  }
  return canvas.picture({side + 2 * margin, y + margin}, "A position",
                        positionText(rules.board, position));
}

}  // namespace morris
