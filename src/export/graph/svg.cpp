#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

#include "drawing/board_picture.h"
#include "export/captions.h"
#include "export/graph/layout.h"
#include "export/graph/writers.h"
#include "game/names.h"

namespace morris {
namespace {

constexpr double margin = 20;
constexpr double narrowestLegend = 590;
constexpr double widestText = 1200;
constexpr double bandHeight = 16;
constexpr double labelHeight = 17;

constexpr Font bandFont = {.size = 10, .anchor = "middle"};
constexpr Font labelFont = {.size = 11.5, .anchor = "middle"};
constexpr Font legendFont = {.size = 12, .colour = softInkColour};

constexpr Pen plainPen = {.colour = "#777777", .width = 1};
constexpr Pen bestPen = {.colour = inkColour, .width = 1.9};

Spot labelSize(std::string_view text) { return {labelFont.widthOf(text) + 11, labelHeight}; }

void drawLabel(SvgCanvas& canvas, Spot centre, std::string_view text, Colour mover) {
  const bool isWhite = mover == Colour::white;
  const Spot size = labelSize(text);
  canvas.box(centre - size * 0.5, size, labelHeight / 2, isWhite ? paperColour : inkColour,
             {.colour = inkColour, .width = 0.8});
  Font font = labelFont;
  font.colour = isWhite ? inkColour : paperColour;
  canvas.text(centre, text, font);
}

void drawEllipsis(SvgCanvas& canvas, Spot centre) {
  for (const double shift : {-5, 0, 5}) canvas.circle(centre + Spot{shift, 0}, 1.2, softInkColour);
}

/// The best moves. In a strategy, most of whose moves are best, only those of lines with no
/// mistake.
std::vector<bool> stressedEdges(const Subgraph& graph) {
  std::vector<bool> stressed(graph.edges.size());
  std::vector<bool> isOnLine(graph.nodes.size(), !graph.request.strategy || graph.request.round);
  isOnLine.front() = true;
  for (bool grew = !graph.request.bestOnly; std::exchange(grew, false);) {
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
      const Subgraph::Edge& edge = graph.edges[index];
      if (stressed[index] || !isOnLine[edge.source] || !graph.isBest(edge)) continue;
      stressed[index] = true;
      isOnLine[edge.target] = true;
      grew = true;
    }
  }
  return stressed;
}

class GraphPicture {
 public:
  GraphPicture(const Rules& rules, const Subgraph& graph, bool isBare)
      : rules_(rules),
        graph_(graph),
        isBare_(isBare),
        board_(rules, std::max(14.0, 72.0 / BoardPicture::span(rules.board))),
        card_{board_.size().x, board_.size().y + (isBare ? 0 : bandHeight)} {
    // The same in every round, so that the pictures of several can be laid over each other.
    Subgraph solved = graph;
    solved.request.round.reset();
    for (const Subgraph::Node& node : graph.nodes) {
      card_.x = std::max(card_.x, bandFont.widthOf(lookOf(solved, node, isBare).caption) + 4);
    }
  }

  Picture draw() {
    const GraphLayout layout =
        layOut(graph_, card_, [&](const Subgraph::Edge& edge) { return labelSize(nameOf(edge)); });
    if (isBare_) {
      constexpr Spot edge = {4, 4};
      drawGraph(layout, edge);
      return canvas_.picture(layout.size + edge * 3, "Positions and moves",
                             "From " + positionText(rules_.board, graph_.request.root) + ".");
    }
    const double width = std::max(layout.size.x, board_.size().x + narrowestLegend);
    const double textWidth = std::min(width, widestText);
    const std::string summary = graphSummary(rules_, graph_);

    double y = margin;
    y += canvas_.paragraph({margin, y}, textWidth, titleText(rules_), {.size = 21, .bold = true});
    y += canvas_.paragraph({margin, y}, textWidth, summary, {.size = 14}) + 14;
    drawGraph(layout, {margin + (width - layout.size.x) / 2, y});
    y += layout.size.y + 22;
    canvas_.line({margin, y}, {margin + width, y}, {.colour = faintInkColour, .width = 0.5});
    y += 12;
    y += drawLegend({margin, y}, textWidth) + 8;
    y += canvas_.paragraph({margin, y}, textWidth,
                           footText(rules_) + " Each position has clock 0 and no history.",
                           {.size = 10, .colour = softInkColour});
    return canvas_.picture({width + 2 * margin, y + margin}, titleText(rules_), summary);
  }

 private:
  struct LegendEntry {
    std::string text;
    std::function<void(Spot centre)> drawSample;
  };

  std::string nameOf(const Subgraph::Edge& edge) const { return moveName(rules_.board, edge.move); }

  /// For each node, the move to mark on its board: only one that alone leads to that very board.
  std::vector<std::optional<Move>> arrivals() const {
    std::vector<std::optional<Move>> moves(graph_.nodes.size());
    std::vector<int> ways(graph_.nodes.size());
    ways.front() = 1;
    for (const Subgraph::Edge& edge : graph_.edges) {
      const bool isOnlyWay = ++ways[edge.target] == 1 && !edge.givesImage;
      moves[edge.target] = isOnlyWay ? std::optional(edge.move) : std::nullopt;
    }
    return moves;
  }

  void drawGraph(const GraphLayout& layout, Spot corner) {
    canvas_.beginGroup("graph", corner);
    const std::vector<bool> stressed =
        isBare_ ? std::vector<bool>(graph_.edges.size()) : stressedEdges(graph_);
    for (const bool bold : {false, true}) {
      for (std::size_t index = 0; index < graph_.edges.size(); ++index) {
        if (stressed[index] == bold)
          drawEdge(graph_.edges[index], layout.routes[index], bold ? bestPen : plainPen);
      }
    }
    const auto lastMoves = arrivals();
    for (std::size_t index = 0; index < graph_.nodes.size(); ++index) {
      drawNode(graph_.nodes[index], layout.centres[index], lastMoves[index]);
    }
    canvas_.endGroup();
  }

  void drawEdge(const Subgraph::Edge& edge, const GraphLayout::Route& route, Pen pen) {
    pen.dashed = edge.givesImage;
    canvas_.beginGroup("move");
    canvas_.curve(route.curve, pen);
    canvas_.arrowhead(route.tip, route.curve.back(), GraphLayout::arrowLength + 1, pen.colour);
    drawLabel(canvas_, route.label, nameOf(edge), graph_.nodes[edge.source].position.toMove);
    canvas_.endGroup();
  }

  void drawNode(const Subgraph::Node& node, Spot centre, std::optional<Move> lastMove) {
    const NodeLook look = lookOf(graph_, node, isBare_);
    canvas_.beginGroup("position", centre - card_ * 0.5, positionText(rules_.board, node.position));
    canvas_.box({}, card_, 2, look.shade.pale);
    if (!isBare_)
      canvas_.box({0, card_.y - bandHeight}, {card_.x, bandHeight}, 2, look.shade.strong);
    canvas_.box({}, card_, 2, "none", {.colour = look.frame, .width = look.frameWidth});
    Font font = bandFont;
    font.colour = look.shade.text;
    if (!isBare_) canvas_.text({card_.x / 2, card_.y - bandHeight / 2}, look.caption, font);
    if (node.isCut) drawEllipsis(canvas_, {card_.x / 2, card_.y + 7});
    canvas_.beginGroup("board", {(card_.x - board_.size().x) / 2, 0});
    board_.draw(canvas_, node.position, lastMove);
    canvas_.endGroup();
    canvas_.endGroup();
  }

  std::vector<LegendEntry> legendEntries() {
    std::vector<LegendEntry> entries;
    const auto addBox = [&](std::string text, std::string_view fill, Pen pen) {
      entries.push_back({std::move(text), [this, fill, pen](Spot at) {
                           canvas_.box(at - Spot{12, 7}, {24, 14}, 2, fill, pen);
                         }});
    };
    const auto addLine = [&](std::string text, Pen pen) {
      entries.push_back({std::move(text), [this, pen](Spot at) {
                           canvas_.line(at - Spot{12, 0}, at + Spot{12, 0}, pen);
                         }});
    };
    for (const Winner winner : allWinners) {
      const Shade shade = shadeOf(winner);
      addBox(fmt::format("{} with best play", shade.meaning), shade.strong,
             {.colour = shade.outline, .width = 0.8});
    }
    if (graph_.request.round) {
      addBox(std::string(blankShade.meaning) + " (?)", blankShade.strong,
             {.colour = blankShade.outline, .width = 0.8});
      addBox("Learnt in this round", paperColour,
             {.colour = markColour, .width = NodeLook::justLearntWidth});
    }
    for (const Colour mover : {Colour::white, Colour::black}) {
      entries.push_back(
          {fmt::format("{}'s move (one ply)", playerName(mover)),
           [this, mover](Spot at) { drawLabel(canvas_, at, rules_.board.name(0), mover); }});
    }
    const auto addMark = [&](std::string text, Mark mark, auto occursIn) {
      if (std::ranges::none_of(graph_.edges, occursIn, &Subgraph::Edge::move)) return;
      entries.push_back({std::move(text), [this, mark](Spot at) {
                           if (mark == Mark::arrival) drawMan(canvas_, at, 7, Colour::white);
                           drawMark(canvas_, at, 7, mark);
                         }});
    };
    addMark("The man just played", Mark::arrival, [](Move /*any*/) { return true; });
    addMark("The point it left", Mark::departure, &Move::isStep);
    addMark("The man it took", Mark::capture, &Move::isCapture);
    if (graph_.request.round != 0 &&
        std::ranges::any_of(graph_.nodes, &Subgraph::Node::isFinished)) {
      addBox("The game is over", paperColour,
             {.colour = inkColour, .width = NodeLook::finishedWidth});
    }
    if (!graph_.request.bestOnly) {
      addLine(graph_.request.strategy && !graph_.request.round ? "Best play by both sides"
                                                               : "A best move",
              bestPen);
    }
    if (std::ranges::any_of(graph_.edges, &Subgraph::Edge::givesImage)) {
      addLine("Gives a symmetric image of the board", {.colour = plainPen.colour, .dashed = true});
    }
    if (std::ranges::any_of(graph_.nodes, &Subgraph::Node::isCut)) {
      entries.push_back({"Play goes on", [this](Spot at) { drawEllipsis(canvas_, at); }});
    }
    return entries;
  }

  /// An empty board that names the points, and columns of entries beside it. Returns its height.
  double drawLegend(Spot corner, double width) {
    constexpr double rowHeight = 23;
    constexpr double sampleWidth = 36;
    constexpr double roomyColumn = 275;
    canvas_.beginGroup("legend", corner + Spot{12, 0});
    board_.draw(canvas_, Position());
    board_.drawCoordinates(canvas_, 11);
    const std::vector<LegendEntry> entries = legendEntries();
    double x = board_.size().x + 24;
    const auto columns = static_cast<std::size_t>(std::max(1.0, (width - x) / roomyColumn));
    const std::size_t rows = std::max<std::size_t>(3, (entries.size() + columns - 1) / columns);
    for (std::size_t first = 0; first < entries.size(); first += rows) {
      double widest = 0;
      for (std::size_t row = 0; row < rows && first + row < entries.size(); ++row) {
        const LegendEntry& entry = entries[first + row];
        const double y = (row + 0.6) * rowHeight;
        entry.drawSample({x + 14, y});
        canvas_.text({x + sampleWidth, y}, entry.text, legendFont);
        widest = std::max(widest, legendFont.widthOf(entry.text));
      }
      x += sampleWidth + widest + 24;
    }
    canvas_.endGroup();
    return std::max(board_.size().y + 18, rows * rowHeight);
  }

  const Rules& rules_;
  const Subgraph& graph_;
  bool isBare_;
  BoardPicture board_;
  Spot card_;

  SvgCanvas canvas_;
};

}  // namespace

Picture graphPicture(const Rules& rules, const Subgraph& graph, bool isBare) {
  return GraphPicture(rules, graph, isBare).draw();
}

}  // namespace morris
