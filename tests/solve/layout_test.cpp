#include <random>

#include "solve/sector/layout/tables.h"
#include "support/support.h"

namespace morris::test {
namespace {

TEST(Ranking, PackingUndoesSpreading) {
  std::mt19937 random(1283);  // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 2000; ++round) {
    const PointSet mask = random() >> random() % 32;
    const PointSet packed = random() & firstPoints(sizeOf(mask));
    EXPECT_EQ(Packer(mask).pack(spreadOver(packed, mask)), packed);
    EXPECT_EQ(Packer(mask).unpack(packed), spreadOver(packed, mask));
  }
}

TEST(Ranking, SetsOfRowPointsHaveTheirRanksGroupsAndRows) {
  const SplitBoard board(loadRules("nine").board);
  const RowSets sets(board, 4);
  for (int onRows = 0; onRows <= 4; ++onRows) {
    EXPECT_EQ(sets.groups(onRows).size(), board.classes(board.rowPoints, onRows));
    std::uint32_t rank = 0;
    forEachSubset(board.rowPoints, onRows, [&](PointSet men) {
      EXPECT_EQ(sets.rank(men), rank++);
      const auto [group, reachedBy] = sets.imageOf(onRows, men);
      for (std::size_t index = 0; index < board.symmetries.size(); ++index) {
        const PointSet image = board.symmetries[index].ofSet(men);
        EXPECT_GE(image, group->men);
        EXPECT_EQ(image == group->men, (reachedBy >> index & 1) == 1);
      }
    });
  }
  for (const RowGroup& group : sets.groups(3)) {
    std::uint32_t row = 0;
    forEachSubset(board.rowPoints & ~group.men, 2, [&](PointSet others) {
      EXPECT_EQ(sets.setAt(group, 2, row), others);
      EXPECT_EQ(sets.rowOf(group, others), row++);
    });
  }
}

TEST(Layout, PositionsShareAByteOnlyWithTheirImages) {
  const Rules rules = loadRules("six");
  const SplitBoard board(rules.board);
  const Lanes lanes(board, {16, 16});
  const Layout layout{board, lanes, RowSets(board, 3)};
  const Sector sector = {.mover = 3, .waiting = 2};
  std::vector<Score> room(Shape(board, lanes, 3, 2).bytes());
  const SolvedTable table(layout, sector, room);
  std::map<const Score*, Position> owners;
  forEachPosition(rules.board, sector, Colour::white, [&](const Position& position) {
    const Position inBits = position.image(board.numberings[0]);
    const Score* byte = &table.at(layout, inBits.mover, inBits.waiting);
    ASSERT_LT(static_cast<std::size_t>(byte - room.data()), room.size());
    const Position least = position.canonical(rules.board);
    ASSERT_EQ(owners.try_emplace(byte, least).first->second, least);
  });
}

#ifndef NDEBUG
TEST(LayoutDeathTest, ARowOutsideItsSlabIsCaught) {
  std::array<Score, 48> bytes{};
  const Rows<Score> rows = {bytes.data(), 16, 2};
  EXPECT_DEATH(rows[2], "row < count");
}
#endif

}  // namespace
}  // namespace morris::test
