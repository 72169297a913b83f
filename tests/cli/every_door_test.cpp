// The same questions, put in every way that there is. The oracle's own answers are compared with
// searches of whole games elsewhere. tests/page and tests/python go on from the program's.

#include <fmt/format.h>
#include <morris/morris.h>

#include <nlohmann/json.hpp>
#include <random>
#include <regex>
#include <sstream>

#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "notation/move_text.h"
#include "support/support.h"

namespace morris::test {
namespace {

using nlohmann::json;

Worth worthOf(const std::string& outcome, int plies, bool mayTakeLonger) {
  const Value value = valueIn({{"value", outcome}, {"plies", std::to_string(plies)}});
  return mayTakeLonger ? Worth::orLonger(value) : value;
}

std::string textOf(const json& value) {
  return valueText(worthOf(value.at("value"), value.at("plies").is_null() ? 0 : int{value["plies"]},
                           value.value("may_take_longer", false)));
}

std::string textOf(api::Value value) {
  const auto outcome = static_cast<Outcome>(value.outcome);
  return valueText(worthOf(std::string(outcomeName(outcome)), value.plies, value.mayTakeLonger));
}

/// Often takes its last step back, and puts off the end.
Move ditheringMove(const Game& game, std::mt19937& random) {
  const std::vector<Move> legal = game.legalMoves();
  const std::vector<Move>& made = game.moves();
  const Move back = made.size() > 1 ? Move::step(made.end()[-2].to, made.end()[-2].from) : legal[0];
  Move move = std::ranges::count(legal, back) > 0 && random() % 3 != 0
                  ? back
                  : legal[random() % legal.size()];
  for (int tries = 0; tries < 5 && linesMade(game.rules(), game.position(), move) > 0; ++tries)
    move = legal[random() % legal.size()];
  return move;
}

class EveryDoor : public testing::TestWithParam<std::vector<std::string>> {
 protected:
  static constexpr std::size_t gamesOfEachSort = 5;

  /// As many unfinished games in which a draw rule changes the value as others.
  EveryDoor() {
    std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
    std::map<bool, std::size_t> changed;
    for (int round = 0; round < 2000 && games.size() < 2 * gamesOfEachSort; ++round) {
      Game game(rules);
      for (auto left = 8 + random() % 14; left > 0 && !game.ending(); --left)
        game.play(ditheringMove(game, random));
      if (game.ending()) continue;
      const Inquiry inquiry = oracle.ask(game);
      if (++changed[inquiry.value() != inquiry.tableValue()] <= gamesOfEachSort)
        games.push_back(game);
    }
    EXPECT_EQ(games.size(), 2 * gamesOfEachSort);
  }

  std::string output(const std::string& command, const std::string& more = "",
                     const std::string& input = "") const {
    const Result result = runShell(
        fmt::format("morris {} {} {}", command, shellLine(rules.arguments()), more), input);
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
  }

  std::string movesOf(const Game& game) const { return moveNames(rules.board, game.moves()); }
  std::string wanted(const Question& question) const {
    return valueText(oracle.ask(question).value());
  }

  std::vector<std::string> changes{GetParam().begin() + 1, GetParam().end()};
  Rules rules = loadRules(GetParam()[0], changes);
  Oracle oracle = oracleOf(rules);
  std::vector<Game> games;
};

TEST_P(EveryDoor, BestBatchesAndAnnotateTakeTheHistory) {
  std::string batch = "moves\n";
  std::string records;
  for (const Game& game : games) {
    const json best = json::parse(output("best", "--format json --moves '" + movesOf(game) + "'"));
    EXPECT_EQ(textOf(best), wanted(game)) << movesOf(game);
    batch += movesOf(game) + "\n";
    records += movesOf(game) + " " + moveName(rules.board, game.legalMoves()[0]) + "\n\n";
  }
  std::istringstream rows(output("best", "--batch - --format json", batch));
  const json annotated = json::parse(output("annotate", "- --format json", records));
  for (std::size_t index = 0; index < games.size(); ++index) {
    SCOPED_TRACE(movesOf(games[index]));
    json row;
    rows >> row;
    EXPECT_EQ(textOf(row), wanted(games[index]));
    EXPECT_EQ(textOf(annotated["games"].at(index)["moves"].back()["before"]), wanted(games[index]));
  }
}

TEST_P(EveryDoor, TheEngineClaimsAndTheLibraryTakeTheHistory) {
  const api::Rules apiRules(GetParam()[0], changes);
  const api::Database database(apiRules, sharedHome());
  std::string claims;
  for (const Game& game : games) {
    SCOPED_TRACE(movesOf(game));
    const BestMoves best = oracle.ask(game).best();
    const std::string said =
        output("engine", "", "position startpos moves " + movesOf(game) + "\ngo\n");
    EXPECT_TRUE(std::ranges::any_of(best.moves, [&](Move move) {
      return said.ends_with("bestmove " + moveName(rules.board, move.takingNothing()) + "\n");
    })) << said;

    const auto ranked =
        database.rank(api::Rules::Game(apiRules, apiRules.start()).after(movesOf(game)));
    EXPECT_EQ(textOf(ranked.at(0).value),
              valueText(oracle.ask(game).valued(parseMove(rules.board, ranked[0].name)).value));
    EXPECT_EQ(static_cast<Outcome>(ranked[0].value.outcome), best.value.least());

    const bool winsForWhite = best.value.isWin() == (game.position().toMove == Colour::white);
    const std::string winner = winsForWhite ? "white wins" : "black wins";
    claims += fmt::format(
        "[[claim]]\nid = 'c{}'\ntext = 'So.'\nkind = 'value'\nrules = '{}'\n"
        "after = '{}'\nvalue = '{}'\n",
        claims.size(), GetParam()[0], movesOf(game), best.value.isDraw() ? "draw" : winner);
  }
  const TempFolder folder;
  const json verdicts = json::parse(
      output("verify " + folder.write("claims.toml", claims) + " --rules", "--format json"));
  ASSERT_EQ(verdicts["claims"].size(), games.size());
  for (const json& claim : verdicts["claims"]) EXPECT_EQ(claim["verdict"], "holds") << claim;
}

TEST_P(EveryDoor, WithNoHistoryTheClockIsZero) {
  const std::string start = wanted(Game(rules));
  EXPECT_EQ(textOf(json::parse(output("solve", "--format json"))["games"][0]["start"]), start);
  if (!changes.empty()) {
    EXPECT_EQ(textOf(json::parse(output("compare", "--format json"))["start"][1]), start);
  }

  const api::Rules apiRules(GetParam()[0], changes);
  const api::Database database(apiRules, sharedHome());
  for (const Game& game : games) {
    SCOPED_TRACE(movesOf(game));
    const Worth value = oracle.ask(game.position()).value();
    EXPECT_EQ(textOf(database.probe(apiRules.after(movesOf(game)))), valueText(value));
    const std::string graph =
        output("export graph", "--depth 1 --format graphml --moves '" + movesOf(game) + "'");
    std::smatch root;
    ASSERT_TRUE(std::regex_search(graph, root,
                                  std::regex(R"("value">(\w+)</data>(<data key="plies">(\d+))?)")));
    EXPECT_EQ(valueIn({{"value", root[1]}, {"plies", root[3]}}), value.bound());
  }

  const auto rows = parseRows(output("export table", "--sample 300"));
  ASSERT_EQ(rows.size(), 300);
  for (const Row& row : rows)
    ASSERT_EQ(valueIn(row), oracle.ask(positionIn(rules, row)).value().bound());
}

using Words = std::vector<std::string>;
INSTANTIATE_TEST_SUITE_P(Rules, EveryDoor,
                         testing::Values(Words{"three"},
                                         Words{"three-no-ban", "repetitions=2", "move_limit=5"},
                                         Words{"achi", "place_or_move=true", "move_limit=4"},
                                         Words{"five", "men=4", "move_limit=12"}));

}  // namespace
}  // namespace morris::test
