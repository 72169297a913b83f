#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "base/text.h"
#include "base/version.h"
#include "drawing/markup.h"
#include "export/captions.h"
#include "export/graph/writers.h"
#include "game/names.h"
#include "report/board_text.h"

namespace morris {
namespace {

std::string dotString(std::string_view text) {
  return '"' + respelled(plainText(text), {{'\\', R"(\\)"}, {'"', R"(\")"}}) + '"';
}

/// Users' text as rows of a label's table. Graphviz reads escapes such as \N there too.
std::string textRows(std::string_view text, int size) {
  constexpr double width = 520;
  std::string rows;
  for (const std::string& line : Font{.size = 1.0 * size}.wrap(plainText(text), width)) {
    rows += fmt::format("<tr><td align=\"left\"><font point-size=\"{}\">{} </font></td></tr>\n",
                        size, respelled(xmlText(line), {{'\\', R"(\\)"}}));
  }
  return rows;
}

/// A board in characters, since a DOT file can hold no drawing. Joins that run neither straight nor
/// diagonally cannot be shown.
class BoardGlyphs {
 public:
  explicit BoardGlyphs(const Board& board) : board_(board), joins_(board, true, {2, 2}) {
    const std::map<char, std::string> glyphs = {{'-', "─"}, {'|', "│"}, {'/', "╱"}, {'\\', "╲"}};
    const std::map<char, std::string> dotted = {{'-', "┈"}, {'|', "┊"}, {'/', "⋰"}, {'\\', "⋱"}};
    for (const auto& [from, to] : board.joins()) {
      const auto way = joins_.between(from, to);
      if (!way) {
        unshown_.push_back(Move::step(from, to));
        continue;
      }
      const std::string& glyph = (board.isLink({from, to}) ? dotted : glyphs).at(way->stroke);
      for (std::string* cell : way->cells) *cell = cell->empty() || *cell == glyph ? glyph : "╳";
    }
  }

  std::string unshownJoins() const { return moveNames(board_, unshown_); }

  /// With `named`, the points show their names and not their men.
  std::string table(const Position& position, bool named = false) const {
    BoardGrid grid = joins_;
    for (const Point point : PointsOf(board_.points())) {
      std::string_view glyph = "·";
      if (contains(position.men(Colour::white), point)) glyph = "○";
      if (contains(position.men(Colour::black), point)) glyph = "●";
      grid.at(point) = fmt::format(R"(<font point-size="{}" color="black">{}</font>)",
                                   named ? 10 : 17, named ? board_.name(point) : glyph);
    }
    std::string text = R"(<table border="0" cellspacing="0" cellpadding="0">)";
    for (const auto& row : grid.rows) {
      text += "<tr>";
      for (const std::string& cell : row) {
        text += R"(<td width="17">)" + cell + "</td>";
      }
      text += "</tr>";
    }
    return text + "</table>";
  }

 private:
  const Board& board_;
  BoardGrid joins_;
  std::vector<Move> unshown_;
};

std::string bandCell(const Shade& shade, std::string_view text) {
  return fmt::format(R"(<td bgcolor="{}"><font point-size="10" color="{}">{}</font></td>)",
                     shade.strong, shade.text, text);
}

std::string heading(const Rules& rules, const Subgraph& graph, const BoardGlyphs& glyphs) {
  std::string key = "○ White, ● Black. A bold arrow is a best move.";
  if (std::ranges::any_of(graph.edges, &Subgraph::Edge::givesImage)) {
    key += " A dashed one gives a symmetric image of the board shown.";
  }
  if (graph.request.round)
    key += " A red frame marks what is learnt in this round, and ? what is not known yet.";
  if (const std::string joins = glyphs.unshownJoins(); !joins.empty()) {
    key += " Also joined: " + joins + ".";
  }
  if (!rules.board.links().empty()) key += " " + linksText(rules.board);
  std::string shades;
  for (const Winner winner : allWinners) {
    shades += "<tr>" + bandCell(shadeOf(winner), shadeOf(winner).meaning) + "</tr>";
  }
  return fmt::format(
      R"(<table border="0" cellspacing="12"><tr><td><table border="0">
{}{}{}{}</table></td>
<td><table border="0" cellpadding="4">{}</table></td>
<td>{}</td></tr></table>)",
      textRows(titleText(rules), 20), textRows(graphSummary(rules, graph), 12), textRows(key, 10),
      textRows(citationText(rules), 9), shades, glyphs.table(Position(), true));
}

std::string valueAttributes(Worth value, bool isShown) {
  if (!isShown || !value.isDecided()) return "";
  const auto plies = value.plies();
  return fmt::format("value={}{}{}", outcomeCell(value),
                     plies ? fmt::format(" plies={}", *plies) : "",
                     value.mayTakeLonger() ? " may_take_longer=true" : "");
}

std::string labelOf(const Subgraph::Node& node, const NodeLook& look, const BoardGlyphs& glyphs) {
  return fmt::format(
      R"(<table border="{}" cellborder="0" cellspacing="0" cellpadding="3" )"
      R"(color="{}" bgcolor="{}"><tr><td>{}</td></tr>{}</table>)",
      std::lround(look.frameWidth), look.frame, look.shade.pale, glyphs.table(node.position),
      look.caption.empty() ? "" : "<tr>" + bandCell(look.shade, look.caption) + "</tr>");
}

}  // namespace

void writeDot(std::ostream& out, const Rules& rules, const Subgraph& graph, bool isBare) {
  const BoardGlyphs glyphs(rules.board);
  const bool fitsInRows =
      graph.nodes.size() <= pictureLimits.nodes && graph.edges.size() <= pictureLimits.edges;
  out << fmt::format(
      R"(digraph game {{
graph [rules={} fingerprint="{}" version="{}"]
graph [{} pad=0.2 labelloc=t fontname=Helvetica fontsize=8]
graph [label=<{}>]
node [shape=plain fontname=Helvetica fontsize=8 fontcolor="{}"]
edge [fontname=Helvetica fontsize=12 arrowsize=0.7 color="{}"]
)",
      dotString(rules.label()), fingerprint(rules), programVersion(),
      fitsInRows ? "nodesep=0.15 ranksep=0.3" : "layout=sfdp overlap=prism outputorder=edgesfirst",
      isBare ? "" : heading(rules, graph, glyphs), softInkColour, faintInkColour);
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    const Subgraph::Node& node = graph.nodes[index];
    out << fmt::format("n{} [{} tooltip=\"{}\" label=<{}>]\n", index,
                       valueAttributes(node.value, !isBare && graph.isKnown(node)),
                       positionText(rules.board, node.position),
                       labelOf(node, lookOf(graph, node, isBare), glyphs));
  }
  for (const Subgraph::Edge& edge : graph.edges) {
    out << fmt::format(
        "n{} -> n{} [label=\"{}\" {}{}{}]\n", edge.source, edge.target,
        moveName(rules.board, edge.move),
        valueAttributes(edge.value, !isBare && graph.isKnown(graph.nodes[edge.target])),
        !isBare && graph.isBest(edge) ? " color=black penwidth=1.5" : "",
        edge.givesImage ? " style=dashed" : "");
  }
  out << "}\n";
}

}  // namespace morris
