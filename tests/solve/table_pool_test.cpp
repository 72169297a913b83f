#include "solve/sector/running/table_pool.h"

#include "support/support.h"

namespace morris::test {
namespace {

constexpr Sector early = {.mover = 3, .waiting = 3};
constexpr Sector late = {.mover = 3, .waiting = 2};
constexpr Sector unread = {.mover = 2, .waiting = 2};

/// A pool of two slots, each the size of `early`, for job 1 to read `early` and job 2 `late`.
class Pool : public testing::Test {
 protected:
  /// Makes and keeps a table with this byte throughout.
  void keep(Sector sector, Score byte, const TablePool::Reload& reload = nullptr) {
    const auto table = pool->create<SolvedTable>(sector);
    std::ranges::fill(table->bytes, byte);
    pool->keep(table, reload);
  }

  const SplitBoard board{loadRules("six").board};
  const Lanes lanes{board, {16, 16}};
  const Layout layout{board, lanes, RowSets(board, 3)};
  const TempFolder folder;
  SolveOptions options;
  SolveReport report{.folder = folder.path()};
  std::unique_ptr<ScratchFile> scratch = std::make_unique<ScratchFile>(options, report);
  std::unique_ptr<TablePool> pool =
      std::make_unique<TablePool>(layout, false, 2, SolvedTable::shapeOf(layout, early).bytes(),
                                  TablePool::Readers{{early, {1}}, {late, {2}}}, *scratch, report);
};

TEST_F(Pool, KeepsATableOnlyUntilItsLastReaderIsDone) {
  keep(early, 7);
  keep(unread, 8);
  EXPECT_EQ(pool->find(unread), nullptr);
  pool->finishJob(0);
  ASSERT_NE(pool->find(early), nullptr);
  pool->finishJob(1);
  EXPECT_EQ(pool->find(early), nullptr);
  EXPECT_EQ(report.peakScratchBytes, 0);
}

TEST_F(Pool, SendsTheTableNeededLastToANamelessFileAndBringsItBack) {
  keep(late, 9);
  keep(early, 7);
  const Score* const lateSlot = pool->find(late)->bytes.data();
  {
    const auto seeds = pool->create<Seeds>(early);
    EXPECT_EQ(seeds->bytes.data(), lateSlot);
    std::ranges::fill(seeds->bytes, 1);
  }
  EXPECT_EQ(report.peakScratchBytes, ScratchFile::chunkBytes);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
  EXPECT_THAT(pool->find(late)->bytes, testing::Each(9));
  EXPECT_THAT(pool->find(early)->bytes, testing::Each(7));
}

TEST_F(Pool, GivesBackATableThatWasPutAsideAndKeepsNoCopyOfIt) {
  auto table = pool->create<SolvedTable>(unread);
  std::ranges::fill(table->bytes, 5);
  pool->putAside(std::move(table));
  {
    const auto both = {pool->create<Seeds>(early), pool->create<Seeds>(early)};
    for (const auto& seeds : both) std::ranges::fill(seeds->bytes, 1);
  }
  EXPECT_THAT(pool->takeBack(unread)->bytes, testing::Each(5));
  EXPECT_EQ(pool->find(unread), nullptr);
}

TEST_F(Pool, ReloadsATableThatTheDatabaseHolds) {
  keep(late, 9, [](const SolvedTable& table) { std::ranges::fill(table.bytes, 4); });
  keep(early, 7);
  pool->create<Seeds>(early);
  EXPECT_THAT(pool->find(late)->bytes, testing::Each(4));
  EXPECT_EQ(report.peakScratchBytes, 0);
}

TEST_F(Pool, LetsSmallTablesShareASlot) {
  keep(early, 7);
  const auto first = pool->create<SolvedTable>(unread);
  const auto second = pool->create<SolvedTable>(unread);
  std::ranges::fill(first->bytes, 1);
  std::ranges::fill(second->bytes, 2);
  EXPECT_THAT(first->bytes, testing::Each(1));
  EXPECT_THAT(pool->find(early)->bytes, testing::Each(7));
  EXPECT_EQ(report.peakScratchBytes, 0);
}

TEST_F(Pool, NeverTakesATableThatIsInUse) {
  keep(late, 9);
  const auto inUse = pool->find(late);
  const auto seeds = pool->create<Seeds>(early);
  EXPECT_THROW(pool->create<Seeds>(early), std::logic_error);
}

TEST_F(Pool, HandsOverItsScratchFileIfTheSolveEndsEarly) {
  std::uint64_t handed = 0;
  options.discardScratch = [&](const Descriptor& file) { handed = file.size(); };
  keep(late, 9);
  keep(early, 7);
  pool->create<Seeds>(early);
  const auto stop = [&] {
    pool.reset();
    const std::unique_ptr<ScratchFile> ending = std::move(scratch);
    throw Interrupted();
  };
  EXPECT_THROW(stop(), Interrupted);
  EXPECT_GT(handed, 0);
}

}  // namespace
}  // namespace morris::test
