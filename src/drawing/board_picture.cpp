#include "drawing/board_picture.h"

#include <set>

#include "game/geometry.h"

namespace morris {
namespace {

constexpr int mostColumnsToScale = 13;
constexpr double marginInSteps = 0.56;

/// To scale, so that slanting lines stay straight, unless the men would then be specks.
std::vector<Place> drawnPlaces(const Board& board) {
  const Place far = farCorner(placesOf(board, false));
  return placesOf(board, std::max(far.column, far.row) >= mostColumnsToScale);
}

double lineWidthFor(double radius) { return 0.55 + radius / 22; }

}  // namespace

void drawMan(SvgCanvas& canvas, Spot centre, double radius, Colour colour) {
  canvas.circle(centre, radius, colour == Colour::white ? paperColour : inkColour,
                {.colour = inkColour, .width = 1.3 * lineWidthFor(radius)});
}

BoardPicture::BoardPicture(const Rules& rules, double step) : rules_(&rules), step_(step) {
  const std::vector<Place> places = drawnPlaces(rules.board);
  const Place far = farCorner(places);
  for (const Place place : places) {
    spots_.push_back(Spot{place.column + marginInSteps, far.row - place.row + marginInSteps} *
                     step);
  }
  size_ = Spot{far.column + 2 * marginInSteps, far.row + 2 * marginInSteps} * step;
}

BoardPicture BoardPicture::fitting(const Rules& rules, double length) {
  return {rules, length / (span(rules.board) - 1 + 2 * marginInSteps)};
}

int BoardPicture::span(const Board& board) {
  const Place far = farCorner(drawnPlaces(board));
  return std::max(far.column, far.row) + 1;
}

// A join bends round a point that lies in its way, or it would seem to stop there.
Spot BoardPicture::bend(Point first, Point second) const {
  const Spot from = spots_[std::min(first, second)];
  const Spot to = spots_[std::max(first, second)];
  const auto isInTheWay = [&](Spot other) {
    const double distance = (other - from).length();
    return distance > 0 && distance < (to - from).length() &&
           (from.towards(to, distance) - other).length() < manRadius() / 2;
  };
  if (std::ranges::none_of(spots_, isInTheWay)) return {};
  const Spot along = from.towards(to, 0.62 * step_) - from;
  return {along.y, -along.x};
}

void BoardPicture::drawJoin(SvgCanvas& canvas, Board::Join join, Pen pen) const {
  canvas.line(spots_[join[0]], spots_[join[1]], pen, bend(join[0], join[1]));
}

void drawMark(SvgCanvas& canvas, Spot centre, double manRadius, Mark mark) {
  const Pen pen{.colour = markColour, .width = 1.5 * lineWidthFor(manRadius)};
  const double size = 1 + 0.22 * manRadius;
  if (mark == Mark::arrival) canvas.circle(centre, size, markColour);
  if (mark == Mark::departure) canvas.circle(centre, 1.2 * size, paperColour, pen);
  if (mark != Mark::capture) return;
  for (const Spot arm : {Spot{size, size}, Spot{size, -size}}) {
    canvas.line(centre - arm * 1.5, centre + arm * 1.5, pen);
  }
}

void BoardPicture::draw(SvgCanvas& canvas, const Position& position,
                        std::optional<Move> lastMove) const {
  const Board& board = rules_->board;
  const double width = lineWidthFor(manRadius());
  for (const Board::Join join : board.joins()) {
    drawJoin(canvas, join,
             {.colour = faintInkColour, .width = width, .dotted = board.isLink(join)});
  }
  for (const Point point : PointsOf(board.points() & ~position.occupied())) {
    canvas.circle(spots_[point], 1.9 * width, faintInkColour);
  }
  const PointSet home = rules_->homeOf(opposite(position.toMove));
  for (std::size_t index = 0; index < board.lines().size() && !rules_->captures(); ++index) {
    const PointSet points = board.lineSets().all()[index];
    if (!containsAll(position.waiting, points) || containsAll(home, points)) continue;
    const Board::Line& line = board.lines()[index];
    const Pen pen = {.colour = markColour, .width = 4.5 * width};
    drawJoin(canvas, {line[1], line[0]}, pen);
    for (std::size_t at = 2; at < line.size(); ++at)
      drawJoin(canvas, {line[at - 1], line[at]}, pen);
  }
  for (const Colour colour : {Colour::white, Colour::black}) {
    for (const Point point : PointsOf(position.men(colour))) {
      drawMan(canvas, spots_[point], manRadius(), colour);
    }
  }
  for (const Ban ban : {position.moverBan, position.waitingBan}) {
    if (!ban) continue;
    const Pen pen = {.colour = markColour, .width = 1.6 * width, .dotted = true};
    drawMark(canvas, drawArrow(canvas, Move::barredBy(ban), pen), manRadius(), Mark::capture);
  }
  if (!lastMove) return;
  for (const auto& [points, mark] : {std::pair(setOf(lastMove->to), Mark::arrival),
                                     {setOf(lastMove->from), Mark::departure},
                                     {lastMove->victims(), Mark::capture}}) {
    for (const Point point : PointsOf(points)) drawMark(canvas, spots_[point], manRadius(), mark);
  }
}

Spot BoardPicture::drawArrow(SvgCanvas& canvas, Move move, Pen pen) const {
  const double headLength = 4.2 * pen.width;
  const Spot origin = spot(move.from);
  const Spot target = spot(move.to);
  const Spot aside = bend(move.from, move.to);
  const Spot quarter = (target - origin) * 0.25;
  const Spot from = origin.towards(origin + quarter + aside, manRadius());
  const Spot behind = target - quarter + aside;
  const Spot tip = target.towards(behind, 4);
  const Spot neck = tip.towards(behind, headLength - 1);
  canvas.line(from, neck, pen, aside * 0.75);
  canvas.arrowhead(tip, behind, headLength, pen.colour);
  return (from + neck) * 0.5 + aside * 0.56;
}

void BoardPicture::drawCoordinates(SvgCanvas& canvas, double fontSize) const {
  const Font font{.size = fontSize, .colour = softInkColour, .anchor = "middle"};
  std::set<int> columns;
  std::set<int> rows;
  for (const Point point : PointsOf(rules_->board.points())) {
    const Place place = rules_->board.place(point);
    const std::string name = place.name();
    if (columns.insert(place.column).second) {
      canvas.text({spots_[point].x, size_.y + 0.8 * fontSize}, name.substr(0, 1), font);
    }
    if (rows.insert(place.row).second) {
      canvas.text({-0.8 * fontSize, spots_[point].y}, name.substr(1), font);
    }
  }
}

}  // namespace morris
