#include <fmt/format.h>

#include "base/text.h"
#include "export/graph/writers.h"
#include "game/names.h"
#include "report/table.h"

namespace morris {

void writeEdgesCsv(std::ostream& out, const Rules& rules, GraphParts& graph) {
  out << "source,target,move,value,plies,best\n";
  writeParts(out, graph, true, [&](const Subgraph& part) {
    std::string text;
    for (const Subgraph::Edge& edge : part.edges) {
      const auto plies = edge.value.plies();
      text.append(fmt::format_int(edge.source).c_str()) += ',';
      text.append(fmt::format_int(edge.target).c_str()) += ',';
      text.append(moveName(rules.board, edge.move)) += ',';
      text.append(outcomeCell(edge.value)) += ',';
      if (plies) text += fmt::format_int(*plies).c_str();
      text += part.isBest(edge) ? ",true\n" : ",false\n";
    }
    return text;
  });
}

void writeNodesCsv(std::ostream& out, const Oracle& oracle, GraphParts& graph) {
  out << "id," << joined(answerColumns(oracle.rules()), ",") << '\n';
  writeParts(out, graph, false, [&](const Subgraph& part) {
    std::string text;
    for (std::uint32_t number = part.firstNode; const Subgraph::Node& node : part.nodes) {
      const auto cells = answerCells(oracle.rules(), {node.position}, node.value,
                                     oracle.ask(node.position).best().moves);
      text += fmt::format("{},{}\n", number++, joined(cells, ","));
    }
    return text;
  });
}

}  // namespace morris
