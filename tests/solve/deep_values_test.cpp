#include "solve/sector_solver.h"
#include "support/support.h"
#include "surveys/statistics.h"
#include "tables/table_file.h"

namespace morris::test {
namespace {

// Values that all follow from their moves are right. Those of up to 251 plies are other tests'.
TEST(DeepValues, AreExactAndSurviveTheRebuildingOfAFile) {
  const Rules rules = loadRules(sourcePath("tests/reference/too-deep.toml"));
  const TempFolder temp;
  const DatabaseHome home(temp.path());
  const Database database = databaseIn(rules, solveSectors(rules, home).folder);
  std::map<int, Sector> sectorByPlies;
  for (const Sector sector : database.sectors()) {
    const TableFile file(database.source(), TableId(rules, sector));
    std::map<Value, std::uint64_t> listed;
    for (const DeepEntry& entry : file.readDeepList()) {
      const Position position = sector.position(entry.mover, entry.waiting, Colour::white);
      ASSERT_EQ(database.probe(position), entry.value());
      ASSERT_TRUE(database.followsFromMoves(position, entry.value()));
      ++listed[entry.value()];
      sectorByPlies[entry.value().plies] = sector;
    }
    auto counts = database.counts(sector).byValue();
    std::erase_if(counts, [](const auto& count) { return count.first.plies < deepPlies; });
    EXPECT_EQ(counts, listed);
  }
  ASSERT_FALSE(sectorByPlies.empty());
  EXPECT_EQ(sectorByPlies.begin()->first, deepPlies);
  EXPECT_EQ(sectorByPlies.rbegin()->first, 297);  // a win that leads to the longest loss

  const std::string path =
      database.source()->placeOf(TableId(rules, sectorByPlies.at(296)).fileName());
  const std::string bytes = readFile(path);
  std::filesystem::remove(path);
  EXPECT_EQ(solveSectors(rules, home).sectorsWritten, 1);
  EXPECT_TRUE(readFile(path) == bytes);
}

}  // namespace
}  // namespace morris::test
