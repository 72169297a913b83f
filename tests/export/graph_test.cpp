#include <set>

#include "base/text.h"
#include "drawing/markup.h"
#include "export/graph/layout.h"
#include "export/graph/wrapped_layout.h"
#include "export/picture/position_picture.h"
#include "support/support.h"
#include "surveys/subgraph.h"
#include "values/natural_play.h"

namespace morris::test {
namespace {

using testing::Not;

Subgraph graphOf(const Rules& rules, GraphRequest request, const std::string& moves = "") {
  request.root = gameAfter(rules, moves).position();
  return extractSubgraph(oracleOf(rules), request, {SIZE_MAX, SIZE_MAX}).value_or(Subgraph());
}

/// For each node, the moves that its edges stand for.
std::vector<std::size_t> movesKept(const Subgraph& graph) {
  std::vector<std::size_t> counts(graph.nodes.size());
  for (const Subgraph::Edge& edge : graph.edges) counts[edge.source] += edge.multiplicity;
  return counts;
}

TEST(Subgraph, WholeAndFoldedHaveTheReferenceCounts) {
  for (const Row& row : referenceRows("small_games.csv")) {
    const Rules rules = loadRules(row.at("rules"));
    const Subgraph whole = graphOf(rules, {});
    EXPECT_EQ(std::to_string(whole.nodes.size()), row.at("positions"));
    EXPECT_EQ(std::to_string(whole.edges.size()), row.at("moves"));
    EXPECT_EQ(std::to_string(graphOf(rules, {.fold = true}).nodes.size()), row.at("classes"));
  }
}

TEST(Subgraph, FoldedEdgesReadAgainstTheBoardsShown) {
  const Rules rules = loadRules("three");
  const Subgraph graph = graphOf(rules, {.fold = true});
  for (const Subgraph::Edge& edge : graph.edges) {
    const Position& source = graph.nodes[edge.source].position;
    const Position& target = graph.nodes[edge.target].position;
    ASSERT_TRUE(legalMoves(rules, source).contains(edge.move));
    const Position next = play(rules, source, edge.move);
    ASSERT_EQ(next != target, edge.givesImage);
    ASSERT_EQ(next.canonical(rules.board), target.canonical(rules.board));
  }
  const auto kept = movesKept(graph);
  for (std::size_t node = 0; node < kept.size(); ++node) {
    ASSERT_EQ(kept[node], legalMoves(rules, graph.nodes[node].position).size());
  }
}

TEST(Subgraph, AStrategyAnswersEveryReplyAndEndsInWins) {
  const Rules rules = loadRules("three-no-ban");
  for (const bool asTree : {false, true}) {
    const Subgraph graph =
        graphOf(rules, {.fold = true, .asTree = asTree, .strategy = Colour::white});
    EXPECT_EQ(graph.edges.size() + 1 == graph.nodes.size(), asTree);
    const auto kept = movesKept(graph);
    for (std::size_t node = 0; node < kept.size(); ++node) {
      const Position& position = graph.nodes[node].position;
      const bool isWhite = position.toMove == Colour::white;
      EXPECT_EQ(kept[node], isWhite ? 1 : legalMoves(rules, position).size());
      EXPECT_EQ(graph.nodes[node].value.least(), isWhite ? Outcome::win : Outcome::loss);
    }
  }
}

TEST(Subgraph, StartsAnywhereAndStopsAtTheDepth) {
  const Rules rules = loadRules("three");
  const Subgraph best = graphOf(rules, {.depth = 1, .bestOnly = true}, "b1");
  ASSERT_EQ(best.edges.size(), 1);
  EXPECT_EQ(rules.board.name(best.edges[0].move.to), "b2");
  EXPECT_EQ(best.edges[0].value, Value::win(7));
  EXPECT_TRUE(best.nodes[1].isCut);
  EXPECT_EQ(graphOf(loadRules("five"), {.depth = 2}).nodes.size(), 1 + 16 + 16 * 15);
}

TEST(GraphLayout, NoBoardsOrLabelsOverlap) {
  constexpr Spot size = {60, 60};
  const Subgraph graph = graphOf(loadRules("three"), {.fold = true, .bestOnly = true}, "a1 b2");
  const GraphLayout layout = layOut(graph, size, [&](const Subgraph::Edge&) { return size; });
  std::vector<Spot> boxes = layout.centres;
  for (const auto& route : layout.routes) boxes.push_back(route.label);
  ASSERT_GT(boxes.size(), 100);
  for (std::size_t one = 0; one < boxes.size(); ++one) {
    for (std::size_t other = 0; other < one; ++other) {
      const Spot apart = boxes[one] - boxes[other];
      ASSERT_TRUE(std::abs(apart.x) >= size.x || std::abs(apart.y) >= size.y);
    }
  }
}

TEST(ExportGraph, EveryFormatHasEveryNodeAndEdge) {
  const std::map<std::string, std::pair<std::string, std::string>> marks = {
      {"dot", {"tooltip=", " -> "}},
      {"graphml", {"<node ", "<edge "}},
      {"svg", {R"(class="position")", R"(class="move")"}}};
  for (const auto& [format, mark] : marks) {
    const Result result = runShell("morris export graph three --depth 2 --format " + format);
    EXPECT_EQ(result.err, "");
    EXPECT_EQ(occurrences(result.out, mark.first), 1 + 8 + 8 * 8) << format;
    EXPECT_EQ(occurrences(result.out, mark.second), 8 + 8 * 8) << format;
    EXPECT_THAT(result.out, HasSubstr(fingerprint(loadRules("three"))));
  }
}

TEST(ExportGraph, GraphmlLabelsEachNodeAndEdge) {
  const std::string graphml = runShell("morris export graph three --depth 1 --format graphml").out;
  EXPECT_THAT(graphml, HasSubstr(R"(<key id="label" for="node" attr.name="label")"));
  EXPECT_THAT(graphml, HasSubstr(R"(<key id="move_label" for="edge" attr.name="label")"));
  EXPECT_EQ(occurrences(graphml, R"(<data key="label">White)"), 1 + 8);
  EXPECT_THAT(graphml,
              HasSubstr(R"("label">White c3 (2 in hand); Black (3 in hand); Black to move<)"));
  EXPECT_THAT(graphml, HasSubstr(R"("move_label">c3<)"));
}

TEST(ExportGraph, TheHeadingShowsChangedRules) {
  EXPECT_THAT(runShell("morris export graph three --set moving=jump --depth 0 --format svg").out,
              HasSubstr("Morris (three moving=jump)</text>"));
}

TEST(WrappedLayout, KeepsToItsWidthAndJoinsEachCellToItsSource) {
  constexpr Spot cell = {40, 60};
  const Rules rules = loadRules("three");
  for (const GraphRequest& request :
       {GraphRequest{.fold = true, .bestOnly = true},
        GraphRequest{.depth = 5, .asTree = true, .strategy = Colour::white}}) {
    const Subgraph graph = graphOf(rules, request, "a1 b2");
    for (const double width : {150, 300, 640}) {
      const auto cells = wrap(graph, {.cell = cell, .gap = {10, 12}, .width = width}).cells;
      ASSERT_EQ(cells.size(), graph.edges.size() + 1);
      std::map<std::uint32_t, Spot> corners;
      const auto distance = [&](Spot spot, Spot corner) {
        const Spot apart = spot - corner - cell * 0.5;
        return std::max(std::abs(apart.x) - cell.x / 2, std::abs(apart.y) - cell.y / 2);
      };
      for (const WrappedLayout::Cell& each : cells) {
        ASSERT_LE(each.corner.x + cell.x, width);
        ASSERT_TRUE(each.isReference || corners.emplace(each.node, each.corner).second);
        if (!each.edge) continue;
        ASSERT_EQ(distance(each.way.front(), corners.at(graph.edges[*each.edge].source)), 0);
        ASSERT_EQ(distance(each.way.back(), each.corner), 0);
        for (const WrappedLayout::Cell& other : cells) {
          ASSERT_TRUE(&other == &each ||
                      distance(each.corner + cell * 0.5, other.corner) > cell.x / 2);
          for (const Spot bend : each.way) ASSERT_GE(distance(bend, other.corner), 0);
        }
      }
      EXPECT_EQ(corners.size(), graph.nodes.size());
    }
  }
}

TEST(Subgraph, CanDropTheMovesThatAllowAWinAtOnce) {
  const Rules rules = loadRules("three-no-ban");
  const Subgraph graph = graphOf(
      rules, {.fold = true, .asTree = true, .strategy = Colour::white, .dropsObvious = true});
  EXPECT_EQ(graph.nodes.size(), 56 - 42);
  for (const Subgraph::Node& node : graph.nodes) EXPECT_GE(node.value.plies(), 2);
  EXPECT_THAT(runShell("morris export graph three --drop-obvious --format csv").out,
              testing::AllOf(HasSubstr("loss,4,"), Not(HasSubstr("loss,2,"))));
}

TEST(Subgraph, ARepertoireFollowsTheLikeliestRepliesAndPunishesTheLastTrap) {
  const Rules rules = loadRules("five");
  constexpr int depth = 6;
  const Subgraph graph =
      graphOf(rules, {.depth = depth, .asTree = true, .strategy = Colour::white, .replies = 3});
  std::map<std::uint32_t, std::vector<Move>> replies;
  std::size_t traps = 0;
  for (const Subgraph::Edge& edge : graph.edges) {
    const Subgraph::Node& from = graph.nodes[edge.source];
    if (from.position.toMove == Colour::black) replies[edge.source].push_back(edge.move);
    EXPECT_TRUE(from.distance < depth || (edge.value.isWin() && graph.nodes[edge.target].isCut));
    if (from.distance != depth - 1) continue;
    const bool isTrap = from.value.isDraw() && edge.value.isLoss();
    EXPECT_EQ(movesKept(graph)[edge.target], isTrap ? 1 : 0);
    traps += isTrap ? 1 : 0;
  }
  EXPECT_GT(traps, 0);
  for (const auto& [node, moves] : replies) {
    const Position& position = graph.nodes[node].position;
    const auto natural = naturalMoves(rules, position, legalMoves(rules, position), clubSkill);
    EXPECT_EQ(moves, mapped(std::span(natural).first(3), &NaturalMove::move));
  }
}

TEST(ExportGraph, TheForcedWinIsTheOneShipped) {
  const std::string svg = runShell(
                              "morris export graph three-no-ban --strategy white --fold --tree "
                              "--drop-obvious --width 170mm --format svg")
                              .out;
  // Versions of Graphviz place the boards differently, so only what the picture holds is compared.
  const std::string shipped = readFile(sourcePath("docs/images/forced-win.svg"));
  const auto titles = [](const std::string& text) {
    std::multiset<std::string> found;
    for (auto at = text.find("<title>"); at != std::string::npos;
         at = text.find("<title>", at + 1)) {
      found.insert(text.substr(at, text.find("</title>", at) - at));
    }
    return found;
  };
  EXPECT_EQ(titles(shipped), titles(svg));
}

TEST(ExportGraph, RefusesWithWhatToAskInstead) {
  const std::map<std::string, std::string> causes = {
      {"nine", "--depth N, --fold, --best"},
      {"three --format svg --depth 6 --fold", "a smaller --depth, --best"},
      {"three --replies 2", "--replies needs --strategy"},
      {"three --tree --best", "no --tree"},
      {"three-no-ban --strategy black", "try --strategy white"},
      {"three --depth 1 -o graph.jpg",
       "writes dot, graphml, csv, sqlite, svg, pdf, png or pgn, not .jpg"}};
  for (const auto& [arguments, cause] : causes) {
    const Result result = runShell("morris export graph " + arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
}

TEST(ExportGraph, ATitleAndAFileNameStayText) {
  const TempFolder folder;
  const std::string file = folder.write(R"(a"<b>\.toml)", R"(title = '''</script> "a" & \N'''
men = 2
line = "wins"
moving = "slide"
[board]
lines = ["a1 b1 c1", "a1 a2 a3"])");
  const auto exported = [&](const std::string& format) {
    return runMorris({"export", "graph", file, "--depth", "1", "--format", format}).out;
  };
  const std::string escaped = R"(&lt;/script&gt; &quot;a&quot; &amp; \)";
  for (const std::string format : {"svg", "graphml"}) {
    EXPECT_THAT(exported(format), HasSubstr(escaped + "N<"));
    EXPECT_THAT(exported(format), Not(testing::ContainsRegex("</script|<b>")));
  }
  const std::string dot = exported("dot");
  EXPECT_THAT(dot, HasSubstr(escaped + "\\N"));
  EXPECT_THAT(dot, HasSubstr(R"(a\"<b>\\.toml" fingerprint)"));
  EXPECT_THAT(dot, Not(HasSubstr("</script")));

  const Rules rules = loadRules(file);
  const Game game(rules);
  EXPECT_THAT(positionPicture(game, assess(oracleOf(rules), game)).at(0).svg(),
              HasSubstr(escaped + "N<"));
}

TEST(Markup, LeavesNothingThatXmlForbids) {
  EXPECT_EQ(xmlText("\x01 \xff\uffff \u00e9"), "\\x01  \u00e9");
}

TEST(PositionPicture, MarksEachMoveAndListsItUnderItsValue) {
  const Rules rules = loadRules("three");
  const Oracle oracle = oracleOf(rules);
  const auto picture = [&](const std::string& moves) {
    const Game game = gameAfter(rules, moves);
    return positionPicture(game, assess(oracle, game)).at(0).svg();
  };
  EXPECT_EQ(occurrences(picture("b1"), R"(class="move")"), 8);
  EXPECT_THAT(picture("b1"), testing::ContainsRegex(">Black wins in 7 plies</text><text[^>]*>b2<"));
  EXPECT_THAT(picture("a1 b2 c3 a2 c2 c1"), HasSubstr(">a1-b1, c3-b3<"));
  EXPECT_THAT(picture("a1 b2 a2 c3 a3"), HasSubstr("White wins with the line a1 a2 a3"));
}

}  // namespace
}  // namespace morris::test
