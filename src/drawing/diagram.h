#pragma once

#include "drawing/board_picture.h"
#include "game/turn.h"

namespace morris {

/// A board with its coordinates, in black and white as a book prints it.
class Diagram {
 public:
  /// It fits a square of this side. `rules` must outlive it.
  Diagram(const Rules& rules, double side);

  Spot size() const { return board_.size() + Spot{gutter(), gutter()}; }
  /// For the text that goes with it.
  double textSize() const { return textSize_; }

  void draw(SvgCanvas& canvas, Spot corner, const Position& position,
            std::optional<Move> lastMove = std::nullopt) const;
  /// Draws the eye to some points.
  void ring(SvgCanvas& canvas, Spot corner, PointSet points) const;
  /// Writes a name in place of the point.
  void label(SvgCanvas& canvas, Spot corner, Point point, std::string_view name) const;
  /// Puts `sign` where the move ends and on the men that it takes. Two moves on one diagram need
  /// different `side`s, -1 and 1.
  void mark(SvgCanvas& canvas, Spot corner, Move move, const std::string& sign,
            std::string_view colour, int side) const;

 private:
  double gutter() const { return 1.4 * textSize_; }

  double textSize_;
  BoardPicture board_;
};

/// A diagram alone, with just what the men do not show: whose turn it is, the hands and any ban.
Picture barePicture(const Rules& rules, const Turn& turn, ShownWidth shown = {});

}  // namespace morris
