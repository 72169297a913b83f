#include "export/picture/position_picture.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "drawing/diagram.h"
#include "export/captions.h"
#include "game/names.h"
#include "report/ranking.h"

namespace morris {
namespace {

constexpr double border = 24;
constexpr double coordinatesWidth = 22;
constexpr double listWidth = 300;
constexpr double badgeRadius = 14;
constexpr std::string_view boardColour = "#f5f1e8";
constexpr Font footFont = {.size = 11, .colour = softInkColour};

class PositionPicture {
 public:
  PositionPicture(const Game& game, const Assessment& assessment)
      : game_(game),
        rules_(game.rules()),
        position_(game.position()),
        assessment_(assessment),
        board_(rules_, std::max(78.0, 345.0 / BoardPicture::span(rules_.board))) {}

  Picture draw() {
    const double listLeft = border + coordinatesWidth + board_.size().x + 32;
    const double width = listLeft + (assessment_.ending ? 0 : listWidth) - border;
    double y = border;
    y += canvas_.paragraph({border, y}, width, titleText(rules_), {.size = 21, .bold = true});
    y += canvas_.paragraph({border, y}, width, verdict(), {.size = 15}) + 14;
    const double boardHeight = drawBoard({border + coordinatesWidth, y});
    y += std::max(boardHeight, drawList({listLeft, y})) + 8;
    if (const std::string text = notes(); !text.empty()) {
      y += canvas_.paragraph({border, y}, width, text, footFont);
    }
    y += canvas_.paragraph({border, y}, width, footText(rules_), footFont);
    return canvas_.picture({width + 2 * border, y + border}, titleText(rules_),
                           positionText(rules_.board, position_) + ". " + verdict());
  }

 private:
  bool slides(Move move) const {
    return move.isStep() && !rules_.movesAnywhere(Sector::of(position_).moverLeft());
  }

  std::string verdict() const {
    if (assessment_.ending) return endingText(rules_, position_, *assessment_.ending) + ".";
    return verdictText({position_}, assessment_.value);
  }

  std::string notes() const {
    std::string text;
    if (!game_.moves().empty()) {
      const Move last = game_.moves().back();
      text = last.isPass() ? "The last move was a pass. "
                           : fmt::format("The last move, {}, is marked in red. ",
                                         moveName(rules_.board, last));
    }
    if (assessment_.ending) return text;
    text += "A number counts the plies to the end, and a frame marks a best move.";
    const auto isSlide = [&](const ValuedMove& ranked) { return slides(ranked.move); };
    if (position_.isPlacing() && std::ranges::any_of(assessment_.moves, isSlide)) {
      text +=
          " A mark on a point is for placing a man there, and one on a line for moving along it.";
    }
    if (shownMoves().size() < assessment_.moves.size()) {
      text += " Where several moves share a mark, it shows the best of them.";
    }
    if (assessment_.value.isDecided() && assessment_.value != assessment_.tableValue) {
      text += fmt::format(" Without repetition and the move limit: {}.",
                          resultText(assessment_.tableValue, position_.toMove));
    }
    return text + doubtSentence(assessment_.doubt());
  }

  /// The best move along each join, or where men do not slide, to each point.
  std::vector<ValuedMove> shownMoves() const {
    std::vector<ValuedMove> shown;
    std::set<Move> marked;
    for (const ValuedMove& ranked : assessment_.moves) {
      const Move way = Move::step(slides(ranked.move) ? ranked.move.from : noPoint, ranked.move.to);
      if (marked.insert(way).second) shown.push_back(ranked);
    }
    return shown;
  }

  /// Square, so that nobody takes it for a man.
  void drawBadge(Spot centre, Worth value, double radius) {
    const Shade shade = shadeOf(value, position_.toMove);
    const auto square = [&](double half, std::string_view fill, Pen pen) {
      canvas_.box(centre - Spot{half, half}, Spot{half, half} * 2, half / 3, fill, pen);
    };
    if (value.isDecided() && value == assessment_.moves.front().value) {
      square(radius + 2.5, paperColour, {.colour = inkColour, .width = 1.6});
    }
    square(radius, shade.strong, {.colour = shade.outline, .width = 0.8});
    std::string text = value.isDraw() ? "=" : "?";
    if (const auto plies = value.plies())
      text = std::to_string(*plies) + (value.mayTakeLonger() ? "+" : "");
    canvas_.text(centre, text,
                 {.size = radius * std::min(2.55 / static_cast<double>(text.size()), 1.1),
                  .colour = shade.text,
                  .anchor = "middle",
                  .bold = true});
  }

  /// Arrows for men that may go anywhere would cover the board, so the origin is named instead.
  void drawOrigin(Move move) {
    const Font font{.size = 11, .anchor = "middle"};
    const std::string text = "from " + rules_.board.name(move.from);
    const Spot centre = board_.spot(move.to) + Spot{0, badgeRadius + 11};
    const Spot size = {font.widthOf(text), 14};
    canvas_.box(centre - size * 0.5, size, 0, boardColour);
    canvas_.text(centre, text, font);
  }

  void drawMoves() {
    for (const ValuedMove& ranked : shownMoves()) {
      canvas_.beginGroup("move", {}, moveName(rules_.board, ranked.move));
      if (slides(ranked.move)) {
        drawBadge(board_.drawArrow(canvas_, ranked.move, {.colour = inkColour, .width = 2.6}),
                  ranked.value, 0.8 * badgeRadius);
      } else if (!ranked.move.isPass()) {
        if (ranked.move.isStep()) drawOrigin(ranked.move);
        drawBadge(board_.spot(ranked.move.to), ranked.value, badgeRadius);
      }
      canvas_.endGroup();
    }
  }

  /// With the men in hand below it. Returns the height.
  double drawBoard(Spot corner) {
    canvas_.beginGroup("board", corner);
    canvas_.box({}, board_.size(), 6, boardColour, {.colour = faintInkColour, .width = 0.8});
    const auto& moves = game_.moves();
    board_.draw(canvas_, position_, moves.empty() ? std::nullopt : std::optional(moves.back()));
    board_.drawCoordinates(canvas_, 15);
    drawMoves();
    double y = board_.size().y + 26;
    for (const Colour colour : {Colour::white, Colour::black}) {
      if (position_.hand(colour) == 0) continue;
      drawMan(canvas_, {8, y + 11}, 7, colour);
      canvas_.text({22, y + 11},
                   fmt::format("{} has {} in hand", playerName(colour),
                               counted(position_.hand(colour), "man", "men")),
                   {.size = 13});
      y += 22;
    }
    canvas_.endGroup();
    return y;
  }

  /// Every move under its value, the best first. Returns the height.
  double drawList(Spot corner) {
    constexpr double indent = 38;
    const auto& moves = assessment_.moves;
    double y = 0;
    canvas_.beginGroup("values", corner);
    for (auto next = moves.begin(); next != moves.end();) {
      const Worth value = next->value;
      const std::string heading = capitalised(resultText(value, position_.toMove));
      std::string equals;
      for (; next != moves.end() && valueText(next->value) == valueText(value); ++next) {
        equals += (equals.empty() ? "" : ", ") + moveName(rules_.board, next->move);
      }
      drawBadge({14, y + 16}, value, 0.8 * badgeRadius);
      y += canvas_.paragraph({indent, y}, listWidth - indent, heading, {.size = 13, .bold = true});
      y += canvas_.paragraph({indent, y}, listWidth - indent, equals, {.size = 13});
      y += 10;
    }
    canvas_.endGroup();
    return y;
  }

  const Game& game_;
  const Rules& rules_;
  const Position& position_;
  const Assessment& assessment_;
  BoardPicture board_;
  SvgCanvas canvas_;
};

}  // namespace

Picture positionPicture(const Game& game, const Assessment& assessment) {
  return PositionPicture(game, assessment).draw();
}

Picture emptyBoardPicture(const Rules& rules, bool isBare) {
  const Diagram diagram(rules, 480);
  const double width = diagram.size().x;
  SvgCanvas canvas;
  double y = border;
  if (!isBare)
    y += canvas.paragraph({border, y}, width, titleText(rules), {.size = 21, .bold = true});
  diagram.draw(canvas, {border, y}, Position());
  y += diagram.size().y;
  if (!isBare) {
    const Position start = Position::start(rules);
    std::string text = rules.changes.empty() ? rules.description : "";
    if (start.occupied() != 0) text += " The start: " + positionText(rules.board, start) + ".";
    y += 12 + canvas.paragraph({border, y + 8}, width, trim(text), {.size = 13});
    y += canvas.paragraph({border, y}, width, footText(rules), footFont);
  }
  return canvas.picture({width + 2 * border, y + border}, isBare ? "A board" : titleText(rules),
                        "The empty board.");
}

}  // namespace morris
