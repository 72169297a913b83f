#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "base/version.h"
#include "export/board_picture.h"
#include "export/captions.h"
#include "export/graph_writers.h"
#include "export/markup.h"
#include "notation/names.h"

namespace morris {
namespace {

std::string backslashed(std::string_view text, std::string_view special) {
  std::string result;
  for (const char letter : text) {
    if (special.find(letter) != std::string_view::npos) result += '\\';
    result += letter;
  }
  return result;
}

std::string dotString(std::string_view text) {
  return '"' + backslashed(plainText(text), "\\\"") + '"';
}

/// Users' text as rows of a label's table. Graphviz reads escapes such as \N there too.
std::string textRows(std::string_view text, int size) {
  constexpr double width = 520;
  std::string rows;
  for (const std::string& line : Font{.size = 1.0 * size}.wrap(plainText(text), width)) {
    rows += fmt::format("<tr><td align=\"left\"><font point-size=\"{}\">{} </font></td></tr>\n",
                        size, backslashed(xmlText(line), "\\"));
  }
  return rows;
}

/// A board in characters, since a DOT file can hold no drawing. Joins that run neither straight nor
/// diagonally cannot be shown.
class BoardGlyphs {
 public:
  explicit BoardGlyphs(const Board& board) : board_(board), places_(packedPlaces(board)) {
    const int top = std::ranges::max(places_, {}, &Place::row).row;
    const int right = std::ranges::max(places_, {}, &Place::column).column;
    for (Place& place : places_) place = {.column = 2 * place.column, .row = 2 * (top - place.row)};
    joins_.assign(2 * top + 1, std::vector<std::string_view>(2 * right + 1));
    for (const auto& [from, to] : board.joins()) {
      if (!addJoin(places_[from], places_[to])) unshown_.push_back(Move::step(from, to));
    }
  }

  std::string unshownJoins() const { return moveNames(board_, unshown_); }

  /// With `named`, the points show their names and not their men.
  std::string table(const Position& position, bool named = false) const {
    std::vector<std::vector<std::string>> cells;
    cells.reserve(joins_.size());
    for (const auto& row : joins_) cells.emplace_back(row.begin(), row.end());
    for (const Point point : PointsOf(board_.points())) {
      std::string_view glyph = "·";
      if (contains(position.men(Colour::white), point)) glyph = "○";
      if (contains(position.men(Colour::black), point)) glyph = "●";
      cells[places_[point].row][places_[point].column] =
          fmt::format(R"(<font point-size="{}" color="black">{}</font>)", named ? 10 : 17,
                      named ? board_.name(point) : glyph);
    }
    std::string text = R"(<table border="0" cellspacing="0" cellpadding="0">)";
    for (const auto& row : cells) {
      text += "<tr>";
      for (const std::string& cell : row) {
        text += R"(<td width="17">)" + cell + "</td>";
      }
      text += "</tr>";
    }
    return text + "</table>";
  }

 private:
  bool addJoin(Place from, Place to) {
    const int across = to.column - from.column;
    const int down = to.row - from.row;
    if (across != 0 && down != 0 && std::abs(across) != std::abs(down)) return false;
    std::string_view glyph = across * down > 0 ? "╲" : "╱";
    if (across == 0) glyph = "│";
    if (down == 0) glyph = "─";
    const int steps = std::max(std::abs(across), std::abs(down));
    for (int step = 1; step < steps; ++step) {
      std::string_view& cell =
          joins_[from.row + down * step / steps][from.column + across * step / steps];
      cell = cell.empty() || cell == glyph ? glyph : "╳";
    }
    return true;
  }

  const Board& board_;
  std::vector<Place> places_;
  std::vector<std::vector<std::string_view>> joins_;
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
  if (const std::string joins = glyphs.unshownJoins(); !joins.empty()) {
    key += " Also joined: " + joins + ".";
  }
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

std::string valueAttributes(Value value) {
  return fmt::format("value={}{}", outcomeName(value.outcome),
                     value.isDraw() ? "" : fmt::format(" plies={}", value.plies));
}

std::string nodeAttributes(const Board& board, const Subgraph::Node& node,
                           const BoardGlyphs& glyphs) {
  const Colour toMove = node.position.toMove;
  const Shade shade = shadeOf(winnerOf(node.value, toMove));
  return fmt::format(
      R"({} tooltip="{}" label=<<table border="{}" cellborder="0" cellspacing="0" cellpadding="3" )"
      R"(color="{}" bgcolor="{}"><tr><td>{}</td></tr><tr>{}</tr></table>>)",
      valueAttributes(node.value), positionText(board, node.position), node.isFinished ? 2 : 1,
      node.isFinished ? inkColour : shade.outline, shade.pale, glyphs.table(node.position),
      bandCell(shade, shortResultText(node.value, toMove)));
}

}  // namespace

void writeDot(std::ostream& out, const Rules& rules, const Subgraph& graph) {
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
      heading(rules, graph, glyphs), softInkColour, faintInkColour);
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    out << fmt::format("n{} [{}]\n", index,
                       nodeAttributes(rules.board, graph.nodes[index], glyphs));
  }
  for (const Subgraph::Edge& edge : graph.edges) {
    out << fmt::format("n{} -> n{} [label=\"{}\" {}{}{}]\n", edge.source, edge.target,
                       moveName(rules.board, edge.move), valueAttributes(graph.value(edge)),
                       graph.isBest(edge) ? " color=black penwidth=1.5" : "",
                       edge.givesImage ? " style=dashed" : "");
  }
  out << "}\n";
}

}  // namespace morris
