#include <morris/outcomes.h>

#include "support/packed.h"

namespace morris::test {
namespace {

class Prober : public testing::Test {
 protected:
  using File = std::unique_ptr<morris_file, decltype(&morris_close)>;
  using Played = std::unique_ptr<morris_game, decltype(&morris_free_game)>;

  File open(const std::string& name, const std::vector<std::string>& changes = {}) {
    bytes = outcomesOf(oracleOf(loadRules(name, changes)));
    return {morris_open_memory(bytes.data(), bytes.size(), &error), morris_close};
  }
  Played start(const File& file, const morris_position* position = nullptr) {
    return {morris_new_game(file.get(), position, &error), morris_free_game};
  }
  void play(const Played& game, const std::vector<std::string>& moves) {
    for (const std::string& move : moves)
      ASSERT_EQ(morris_play(game.get(), move.c_str(), &error), 0) << error.message;
  }
  morris_value valueOf(const Played& game) {
    morris_value value{};
    EXPECT_EQ(morris_probe(game.get(), &value, &error), 0) << error.message;
    return value;
  }
  static std::uint32_t setOf(const File& file, const std::string& names) {
    std::uint32_t set = 0;
    for (int point = 0; morris_point_name(file.get(), point) != nullptr; ++point)
      set |=
          names.find(morris_point_name(file.get(), point)) == std::string::npos ? 0 : only(point);
    return set;
  }

  std::string bytes;
  morris_error error = {.fault = MORRIS_MACHINE};
};

TEST_F(Prober, ListsTheMovesBestFirstAndPlaysAWinToItsEnd) {
  const File file = open("three");
  EXPECT_THAT(morris_rules(file.get()), testing::StartsWith("name=three\n"));
  const Played game = start(file);
  play(game, {" B1"});
  const morris_move* moves = nullptr;
  ASSERT_EQ(morris_moves(game.get(), &moves, &error), 8);
  EXPECT_STREQ(moves[0].name, "b2");
  EXPECT_STREQ(morris_point_name(file.get(), moves[0].to), "b2");
  EXPECT_EQ(moves[0].from, -1);
  EXPECT_EQ(moves[0].value.outcome, MORRIS_WIN);
  EXPECT_EQ(moves[0].value.rating, MORRIS_QUICK_WIN);
  EXPECT_LT(moves[1].value.outcome, MORRIS_WIN);

  morris_move move;
  while (morris_pick(game.get(), 100, &move, &error) == 0) play(game, {move.name});
  EXPECT_THAT(morris_ending(game.get()), testing::StartsWith("Black wins"));
  EXPECT_THAT(error.message, testing::StartsWith("the game is over. Black wins"));
  EXPECT_EQ(valueOf(game).outcome, MORRIS_LOSS);
  EXPECT_EQ(morris_moves(game.get(), &moves, &error), 0);
  ASSERT_EQ(morris_undo(game.get(), &error), 0);
  EXPECT_EQ(morris_ending(game.get()), nullptr);
  EXPECT_EQ(morris_position_of(game.get()).black_to_move, 1);
}

TEST_F(Prober, TellsSpoiltAndSlowWinsAndWhatTheClockMayChange) {
  // White needs 5 plies.
  const auto valueUnder = [&](const std::string& limit, int clock) {
    const File file = open("five", {"move_limit=" + limit});
    const morris_position position = {
        .white = setOf(file, "a1 c2 e5"), .black = setOf(file, "a5 b3 d3"), .clock = clock};
    const morris_value value = valueOf(start(file, &position));
    return std::pair(value.outcome, value.rating);
  };
  EXPECT_EQ(valueUnder("4", 0), std::pair(MORRIS_DRAW, MORRIS_SPOILT_WIN));
  EXPECT_EQ(valueUnder("9", 4), std::pair(MORRIS_WIN, MORRIS_SLOW_WIN));
  EXPECT_EQ(valueUnder("9", 5), std::pair(MORRIS_DRAW, MORRIS_SLOW_WIN));
  EXPECT_EQ(valueUnder("10", 5), std::pair(MORRIS_WIN, MORRIS_QUICK_WIN));
  EXPECT_EQ(valueUnder("40", 35), std::pair(MORRIS_WIN_OR_DRAW, MORRIS_QUICK_WIN));
}

TEST_F(Prober, KeepsABanAndTakesOneInASetUp) {
  const File file = open("achi", {"line=captures", "men=5", "mill_to_mill=no_return"});
  const auto movesIn = [&](const Played& game) {
    const morris_move* moves = nullptr;
    const int count = morris_moves(game.get(), &moves, &error);
    std::string names;
    for (const morris_move& move : std::span(moves, std::max(count, 0))) names += move.name;
    return names;
  };
  morris_position position = {.white = setOf(file, "a1 b1 c1 a2 c2"),
                              .black = setOf(file, "a3 b3 c3")};
  EXPECT_THAT(movesIn(start(file, &position)), HasSubstr("b1-b2"));
  position.white_barred_from = lowestOf(setOf(file, "b1"));
  position.white_barred_to = lowestOf(setOf(file, "b2"));
  const Played barred = start(file, &position);
  EXPECT_THAT(movesIn(barred),
              testing::AllOf(HasSubstr("a1-b2"), testing::Not(HasSubstr("b1-b2"))));
  EXPECT_EQ(morris_position_of(barred.get()).white_barred_to, position.white_barred_to);

  position.white_barred_from = position.white_barred_to = 0;
  const Played game = start(file, &position);
  play(game, {"b1-b2xa3"});
  EXPECT_STREQ(morris_point_name(file.get(), morris_position_of(game.get()).white_barred_to), "b1");
  position.black_barred_to = 1;
  EXPECT_EQ(start(file, &position), nullptr);
  EXPECT_THAT(error.message, HasSubstr("Black cannot be barred"));
}

TEST_F(Prober, BadInputGivesItsCauseAndLeavesTheGameAsItWas) {
  const File file = open("three");
  const Played game = start(file);
  EXPECT_EQ(morris_play(game.get(), "b2", &error), -1);
  EXPECT_EQ(error.fault, MORRIS_BAD_INPUT);
  EXPECT_THAT(error.message, testing::StartsWith("'b2' is not among the legal moves: a1 a2"));
  EXPECT_EQ(morris_play(game.get(), nullptr, nullptr), -1);
  EXPECT_EQ(morris_play(nullptr, "a1", nullptr), -1);
  EXPECT_EQ(morris_undo(game.get(), nullptr), -1);
  EXPECT_EQ(morris_position_of(game.get()).white_in_hand, 3);

  const auto refusalOf = [&](const morris_position& position) {
    return std::string(start(file, &position) ? "(none)" : error.message);
  };
  EXPECT_EQ(refusalOf({1, 2, 2, 2}), "(none)");
  EXPECT_EQ(refusalOf({1, 1, 2, 2}), "two men stand on a1");
  EXPECT_EQ(refusalOf({1, 512, 2, 2}), "the board has only the points 0 to 8");
  EXPECT_EQ(refusalOf({1, 2, 2, 2, 0, 61}), "the clock must be from 0 to 60, not 61");
  for (const int hand : {-254, -1, 3, 258, INT_MAX})
    EXPECT_NE(refusalOf({1, 2, hand, 2}), "(none)") << hand;
}

TEST_F(Prober, TellsAMissingFileFromAnotherKindFromADamagedOne) {
  const TempFolder folder;
  const auto faultOf = [&](const std::string& path) {
    const File file(morris_open(path.c_str(), &error), morris_close);
    return file ? 0 : int{error.fault};
  };
  std::string sound = outcomesOf(oracleOf(loadRules("three")));
  EXPECT_EQ(faultOf(folder.write("sound", sound)), 0);
  EXPECT_EQ(faultOf(folder / "missing"), MORRIS_MACHINE);
  EXPECT_EQ(faultOf(folder.path()), MORRIS_MACHINE);
  EXPECT_EQ(faultOf(folder.write("empty", "")), MORRIS_BAD_INPUT);
  EXPECT_EQ(faultOf(folder.write("short", sound.substr(0, 500))), MORRIS_DAMAGED);

  const File file(morris_open((folder / "sound").c_str(), &error), morris_close);
  std::filesystem::resize_file(folder / "sound", 20);
  morris_value value;
  EXPECT_EQ(morris_probe(start(file).get(), &value, &error), -1);
  EXPECT_EQ(error.fault, MORRIS_DAMAGED);
  sound[8] = 2;
  EXPECT_EQ(faultOf(folder.write("later", sound)), MORRIS_TOO_NEW);
}

}  // namespace
}  // namespace morris::test
