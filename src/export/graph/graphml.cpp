#include <fmt/format.h>

#include "base/version.h"
#include "drawing/markup.h"
#include "export/captions.h"
#include "export/graph/writers.h"
#include "game/names.h"

namespace morris {
namespace {

// A key's id must be unique in the file, and its name only among the nodes or the edges.
constexpr std::string_view preamble = R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="title" for="graph" attr.name="title" attr.type="string"/>
<key id="summary" for="graph" attr.name="summary" attr.type="string"/>
<key id="rules" for="graph" attr.name="rules" attr.type="string"/>
<key id="fingerprint" for="graph" attr.name="fingerprint" attr.type="string"/>
<key id="version" for="graph" attr.name="version" attr.type="string"/>
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="white" for="node" attr.name="white" attr.type="string"/>
<key id="black" for="node" attr.name="black" attr.type="string"/>
<key id="white_in_hand" for="node" attr.name="white_in_hand" attr.type="int"/>
<key id="black_in_hand" for="node" attr.name="black_in_hand" attr.type="int"/>
<key id="to_move" for="node" attr.name="to_move" attr.type="string"/>
<key id="white_barred" for="node" attr.name="white_barred" attr.type="string"/>
<key id="black_barred" for="node" attr.name="black_barred" attr.type="string"/>
<key id="value" for="node" attr.name="value" attr.type="string"/>
<key id="plies" for="node" attr.name="plies" attr.type="int"/>
<key id="may_take_longer" for="node" attr.name="may_take_longer" attr.type="boolean"/>
<key id="distance" for="node" attr.name="distance" attr.type="int"/>
<key id="finished" for="node" attr.name="finished" attr.type="boolean"/>
<key id="cut" for="node" attr.name="cut" attr.type="boolean"/>
<key id="move_label" for="edge" attr.name="label" attr.type="string"/>
<key id="move" for="edge" attr.name="move" attr.type="string"/>
<key id="move_value" for="edge" attr.name="value" attr.type="string"/>
<key id="move_plies" for="edge" attr.name="plies" attr.type="int"/>
<key id="move_may_take_longer" for="edge" attr.name="may_take_longer" attr.type="boolean"/>
<key id="best" for="edge" attr.name="best" attr.type="boolean"/>
<key id="multiplicity" for="edge" attr.name="multiplicity" attr.type="int"/>
<key id="image" for="edge" attr.name="image" attr.type="boolean"/>
<graph id="game" edgedefault="directed">
)";

template <class Content>
std::string data(std::string_view key, const Content& content) {
  return fmt::format("<data key=\"{}\">{}</data>", key, content);
}

/// A draw has no plies.
std::string valueData(const std::string& prefix, Worth value, bool isKnown) {
  if (!isKnown || !value.isDecided()) return "";
  const auto plies = value.plies();
  return data(prefix + "value", outcomeCell(value)) +
         (plies ? data(prefix + "plies", *plies) : "") +
         (value.mayTakeLonger() ? data(prefix + "may_take_longer", true) : "");
}

std::string nodeElements(const Board& board, const Subgraph& graph) {
  std::string text;
  for (std::uint32_t number = graph.firstNode; const Subgraph::Node& node : graph.nodes) {
    text += fmt::format("<node id=\"n{}\">", number++) +
            data("label", positionText(board, node.position));
    for (const Colour colour : bothColours) {
      const std::string side(colourName(colour));
      text += data(side, pointNames(board, node.position.men(colour))) +
              data(side + "_in_hand", node.position.hand(colour));
      if (const Ban ban = node.position.ban(colour))
        text += data(side + "_barred", banName(board, ban));
    }
    text += data("to_move", colourName(node.position.toMove)) +
            valueData("", node.value, graph.isKnown(node)) + data("distance", node.distance) +
            data("finished", node.isFinished) + data("cut", node.isCut) + "</node>\n";
  }
  return text;
}

std::string edgeElements(const Board& board, const Subgraph& graph) {
  std::string text;
  for (const Subgraph::Edge& edge : graph.edges) {
    fmt::format_to(
        std::back_inserter(text),
        R"(<edge source="n{0}" target="n{1}"><data key="move_label">{2}</data><data key="move">{2}</data>{3})"
        R"(<data key="best">{4}</data><data key="multiplicity">{5}</data><data key="image">{6}</data></edge>)"
        "\n",
        edge.source, edge.target, moveName(board, edge.move),
        valueData("move_", edge.value, graph.isKnown(edge)), graph.isBest(edge), edge.multiplicity,
        edge.givesImage);
  }
  return text;
}

}  // namespace

void writeGraphml(std::ostream& out, const Rules& rules, GraphParts& graph) {
  out << preamble << data("title", xmlText(rules.title)) << data("rules", xmlText(rules.label()))
      << data("fingerprint", fingerprint(rules)) << data("version", programVersion()) << '\n';
  writeParts(out, graph, false,
             [&](const Subgraph& part) { return nodeElements(rules.board, part); });
  writeParts(out, graph, true,
             [&](const Subgraph& part) { return edgeElements(rules.board, part); });
  // Only now is it known whether any value is undecided.
  out << data("summary", graphSummary(rules, graph.head)) << "\n</graph>\n</graphml>\n";
}

}  // namespace morris
