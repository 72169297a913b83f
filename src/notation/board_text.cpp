#include "notation/board_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "notation/names.h"

namespace morris {
namespace {

constexpr int columnWidth = 4;
constexpr int rowHeight = 2;

/// The smallest rectangle of places that holds the board, as a grid of characters.
class Canvas {
 public:
  explicit Canvas(const Board& board) : board_(board), least_(board.place(0)), most_(least_) {
    for (const Point point : PointsOf(board.points())) {
      most_.column = std::max(most_.column, board.place(point).column);
      least_.row = std::min(least_.row, board.place(point).row);
      most_.row = std::max(most_.row, board.place(point).row);
    }
    lines_.assign(y(least_) + 1, std::string(x(most_) + 2, ' '));
    for (const Point point : PointsOf(board.points())) mark(point, '.');
  }

  void mark(Point point, char letter, int offset = 0) {
    const Place place = board_.place(point);
    lines_[y(place)][x(place) + offset] = letter;
  }

  /// Returns false if the join is not straight or diagonal, or would run over something else.
  bool drawJoin(Place from, Place to) {
    const int across = to.column - from.column;
    const int up = to.row - from.row;
    if (across != 0 && up != 0 && across != std::abs(up)) return false;
    const int steps = up == 0 ? across * columnWidth : std::abs(up) * rowHeight;
    const auto cell = [&](int step) -> char& {
      return lines_[y(from) + (y(to) - y(from)) * step / steps]
                   [x(from) + (x(to) - x(from)) * step / steps];
    };
    const char stroke = strokeOf(across, up);
    const char crossed = strokeOf(across, -up);
    for (int step = 1; step < steps; ++step) {
      if (cell(step) != ' ' && (cell(step) != crossed || crossed == stroke)) return false;
    }
    for (int step = 1; step < steps; ++step) cell(step) = cell(step) == ' ' ? stroke : 'X';
    return true;
  }

  std::string text(bool colour) const {
    std::string result;
    for (int line = 0; line < std::ssize(lines_); ++line) {
      const int number = most_.row + 1 - line / rowHeight;
      result += line % rowHeight == 0 ? fmt::format("{:>2} ", number) : "   ";
      for (const char letter : lines_[line])
        result += colour ? painted(letter) : std::string{letter};
      result.erase(result.find_last_not_of(' ') + 1);
      result += '\n';
    }
    result += ' ';
    for (int column = least_.column; column <= most_.column; ++column) {
      result += fmt::format("{:>{}}", static_cast<char>('a' + column), columnWidth);
    }
    return result + '\n';
  }

 private:
  static char strokeOf(int across, int up) {
    if (up == 0) return '-';
    if (across == 0) return '|';
    return up > 0 ? '/' : '\\';
  }

  static std::string painted(char letter) {
    if (letter == 'W') return "\x1b[1;33mW\x1b[0m";
    if (letter == 'B') return "\x1b[1;36mB\x1b[0m";
    return {letter};
  }

  int x(Place place) const { return (place.column - least_.column) * columnWidth + 1; }
  int y(Place place) const { return (most_.row - place.row) * rowHeight; }

  const Board& board_;
  Place least_;
  Place most_;
  std::vector<std::string> lines_;
};

}  // namespace

std::string drawBoard(const Board& board, const Position& position, std::optional<Move> lastMove,
                      bool colour) {
  Canvas canvas(board);
  std::string undrawn;
  for (const auto& [from, to] : board.joins()) {
    if (!canvas.drawJoin(board.place(from), board.place(to))) {
      undrawn += " " + moveName(board, Move::step(from, to));
    }
  }
  for (const Point point : PointsOf(position.men(Colour::white))) canvas.mark(point, 'W');
  for (const Point point : PointsOf(position.men(Colour::black))) canvas.mark(point, 'B');
  if (lastMove) {
    canvas.mark(lastMove->to, '[', -1);
    canvas.mark(lastMove->to, ']', 1);
    if (!lastMove->isPlacement()) {
      canvas.mark(lastMove->from, '(', -1);
      canvas.mark(lastMove->from, ')', 1);
    }
    if (lastMove->isCapture()) canvas.mark(lastMove->taken, 'x');
  }
  return canvas.text(colour) + (undrawn.empty() ? "" : "    also joined:" + undrawn + "\n");
}

}  // namespace morris
