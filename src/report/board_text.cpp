#include "report/board_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/text.h"
#include "game/names.h"

namespace morris {
namespace {

constexpr Place textStep = {.column = 4, .row = 2};

/// Returns false if the join cannot be drawn, or would run over anything but another diagonal.
bool drawJoin(BoardGrid& grid, Point from, Point to, bool isLink) {
  const auto way = grid.between(from, to);
  if (!way) return false;
  const char dotted = way->stroke == '-' ? '~' : ':';
  const char stroke = isLink ? dotted : way->stroke;
  const auto isFree = [stroke](const std::string* cell) {
    return cell->empty() || (*cell == "/" && stroke == '\\') || (*cell == "\\" && stroke == '/');
  };
  if (!std::ranges::all_of(way->cells, isFree)) return false;
  for (std::string* cell : way->cells) *cell = cell->empty() ? stroke : 'X';
  return true;
}

}  // namespace

BoardGrid::BoardGrid(const Board& board, bool packed, Place step, int margin)
    : step_(step), spots_(placesOf(board, packed)) {
  const Place far = farCorner(spots_);
  for (Place& spot : spots_)
    spot = {spot.column * step.column + margin, (far.row - spot.row) * step.row};
  rows.assign(far.row * step.row + 1,
              std::vector<std::string>(far.column * step.column + 1 + 2 * margin));
}

std::optional<BoardGrid::Way> BoardGrid::between(Point first, Point second) {
  const Place from = spots_[first];
  const int across = spots_[second].column - from.column;
  const int down = spots_[second].row - from.row;
  Way way{.stroke = across * down > 0 ? '\\' : '/'};
  if (across == 0 || down == 0) {
    way.stroke = across == 0 ? '|' : '-';
  } else if (std::abs(across) * step_.row != std::abs(down) * step_.column) {
    return std::nullopt;
  }
  const int steps = std::abs(down == 0 ? across : down);
  for (int step = 1; step < steps; ++step) {
    way.cells.push_back(&rows[from.row + down * step / steps][from.column + across * step / steps]);
  }
  return way;
}

std::string drawBoard(const Board& board, const Position& position, std::optional<Move> lastMove,
                      bool colour) {
  BoardGrid grid(board, false, textStep, 1);
  for (const Point point : PointsOf(board.points())) grid.at(point) = ".";
  std::vector<Move> undrawn;
  // Lines come first, so that a link which would cross one is listed instead.
  for (const bool isLink : {false, true}) {
    for (const auto& [from, to] : board.joins()) {
      if (board.isLink({from, to}) == isLink && !drawJoin(grid, from, to, isLink))
        undrawn.push_back(Move::step(from, to));
    }
  }
  for (const Point point : PointsOf(position.men(Colour::white)))
    grid.at(point) = colour ? "\x1b[1;33mW\x1b[0m" : "W";
  for (const Point point : PointsOf(position.men(Colour::black)))
    grid.at(point) = colour ? "\x1b[1;36mB\x1b[0m" : "B";
  if (lastMove && !lastMove->isPass()) {
    grid.at(lastMove->to, -1) = "[";
    grid.at(lastMove->to, 1) = "]";
    if (lastMove->isStep()) {
      grid.at(lastMove->from, -1) = "(";
      grid.at(lastMove->from, 1) = ")";
    }
    for (const Point man : PointsOf(lastMove->victims())) grid.at(man) = "x";
  }
  const std::vector<Place> places = placesOf(board, false);
  const Place far = farCorner(places);
  const int topNumber = board.place(0).row - places[0].row + far.row + 1;
  std::string text;
  for (int line = 0; line < std::ssize(grid.rows); ++line) {
    text +=
        line % textStep.row == 0 ? fmt::format("{:>2} ", topNumber - line / textStep.row) : "   ";
    for (const std::string& cell : grid.rows[line]) text += cell.empty() ? " " : cell;
    text.replace(text.find_last_not_of(' ') + 1, std::string::npos, "\n");
  }
  text += ' ';
  for (int column = 0; column <= far.column; ++column) {
    text += fmt::format("{:>{}}", static_cast<char>(board.name(0)[0] + column), textStep.column);
  }
  return text + "\n" +
         (undrawn.empty() ? "" : "    also joined: " + moveNames(board, undrawn) + "\n");
}

std::string linksText(const Board& board) {
  const auto nameOf = [&](Board::Join join) {
    return moveName(board, Move::step(join[0], join[1]));
  };
  return fmt::format("These joins are only for moving, and are in no line: {}.",
                     joined(board.links(), nameOf, " "));
}

std::vector<std::string> drawOpenings(const Rules& rules, std::span<const ValuedMove> openings) {
  const Board& board = rules.board;
  const auto mark = [](Worth value) -> std::string {
    if (value.isDraw()) return "=";
    const std::string winner = value.bound().isWin() ? "W" : "B";
    if (!value.isDecided()) return winner + "?";
    return winner + std::to_string(value.bound().plies) + (value.mayTakeLonger() ? "+" : "");
  };
  const auto isPlain = [](const ValuedMove& opening) { return opening.move.isPlacement(); };
  if (Position::start(rules).occupied() != 0 || !std::ranges::all_of(openings, isPlain)) {
    return mapped(openings, [&](const ValuedMove& opening) {
      return moveName(board, opening.move) + "  " + mark(opening.value);
    });
  }
  BoardGrid grid(board, true, {.column = 1, .row = 1});
  const std::vector<Place> places = placesOf(board, true);
  std::vector<std::string> numbers(grid.rows.size() + 1);
  grid.rows.push_back(grid.rows.front());
  for (const Point point : PointsOf(board.points())) {
    grid.at(point) = "ban";
    grid.rows.back()[places[point].column] = board.name(point).substr(0, 1);
    numbers[numbers.size() - 2 - places[point].row] = board.name(point).substr(1);
  }
  std::size_t width = 3;
  for (const ValuedMove& opening : openings) {
    std::string& cell = grid.at(opening.move.to);
    cell = mark(opening.value);
    width = std::max(width, cell.size());
  }
  std::vector<std::string> lines;
  for (const auto& row : grid.rows) {
    lines.push_back(fmt::format("{:>{}}", numbers[lines.size()], numbers[0].size()));
    for (const std::string& cell : row) lines.back() += fmt::format(" {:^{}}", cell, width);
  }
  return lines;
}

}  // namespace morris
