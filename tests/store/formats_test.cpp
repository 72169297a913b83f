// Each sample was written by the release that brought its format, and must open for as long as the
// project lives.

#include "solve/sector_solver.h"
#include "store/table_folder.h"
#include "support/support.h"
#include "surveys/check.h"
#include "surveys/statistics.h"
#include "system/files.h"
#include "tables/table_file.h"

namespace morris::test {
namespace {

namespace fs = std::filesystem;

/// The game of the second format's sample, which was stored as a large game is.
Rules capturingAchi() { return loadRules("achi", {"line=captures"}); }

template <class V = Value>
DatabaseOf<V> sample(const std::string& format, const Rules& rules) {
  const auto folder = DatabaseHome(sourcePath("tests/samples/" + format)).find({rules, V::kind});
  return databaseIn<V>(rules, folder.value_or("none"));
}

TEST(Formats, ADatabaseOfTheFirstOpens) {
  const Rules three = loadRules("three");
  const Database old = sample("format-1", three);
  EXPECT_EQ(summarise(oracleOf(old)).all().count(Outcome::win), 2988);
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(old.signature(), databaseOf(three).signature());
}

TEST(Formats, ADatabaseOfTheSecondOpens) {
  const Database old = sample("format-2", capturingAchi());
  EXPECT_THAT(readFile(manifestPath(old.source()->place())), HasSubstr("database format 2"));
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(valuesSignature(old), valuesSignature(databaseOf(capturingAchi())));
}

TEST(Formats, TablesForAMoveLimitOpen) {
  const Rules rules = loadRules("achi", {"line=captures", "move_limit=4"});
  const auto old = sample<Stretch>("format-2", rules);
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(valuesSignature(old), valuesSignature(databaseOf<Stretch>(rules)));
}

TEST(Formats, TablesOfTheThirdOpen) {
  const Rules rules = loadRules("achi", {"line=captures", "move_limit=4"});
  const auto old = sample<Stretch>("format-3", rules);
  EXPECT_THAT(readFile(manifestPath(old.source()->place())), HasSubstr("database format 3"));
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(valuesSignature(old), valuesSignature(databaseOf<Stretch>(rules)));
}

TEST(Formats, TablesOfTheThirdNameTheValuesThatTheyLack) {
  const Rules rules = loadRules("achi", {"line=captures", "move_limit=4"});
  const TempFolder temp;
  fs::copy(sourcePath("tests/samples/format-3"), temp.path(), fs::copy_options::recursive);
  const fs::path folder = DatabaseHome(temp.path()).find(limitTablesOf(rules)).value_or("none");
  const fs::path values = folder.parent_path() / "4-4-0-0.table";
  fs::remove(values);
  EXPECT_THAT(errorOf<TableError>([&] { checkDatabase(databaseIn<Stretch>(rules, folder)); }),
              HasSubstr(values.string() + " is missing"));
}

TEST(Formats, TablesForAMoveLimitAreAddedToADatabaseOfAnyFormatWithNoChangeToIt) {
  const Rules three = loadRules("three", {"move_limit=3"});
  const Rules achi = loadRules("achi", {"line=captures", "move_limit=3"});
  for (const auto& [format, rules] : {std::pair("format-1", three), std::pair("format-2", achi)}) {
    const TempFolder temp;
    const fs::path old = sample(format, rules).source()->place();
    fs::copy(old, temp.path() / old.filename(), fs::copy_options::recursive);
    const Files before = filesIn(temp.path());
    const fs::path added =
        solveSectors(limitTablesOf(rules), DatabaseHome(temp.path()), {.storeAllUpTo = 0}).folder;
    EXPECT_EQ(valuesSignature(databaseIn<Stretch>(rules, added)),
              valuesSignature(databaseOf<Stretch>(rules)));
    fs::remove_all(added);
    EXPECT_TRUE(filesIn(temp.path()) == before) << format;
  }
}

TEST(Formats, ADeepListOfTheSecondIsRead) {
  const Rules rules = loadRules(sourcePath("tests/reference/too-deep.toml"));
  const TableId id(rules, {.mover = 2, .waiting = 3, .moverHand = 4, .waitingHand = 3});
  const DeepList old =
      TableFile(filesOf(sourcePath("tests/samples/format-2/deep")), id).readDeepList();
  ASSERT_FALSE(old.empty());
  const Database today = databaseOf(rules);
  for (const DeepEntry& entry : old)
    ASSERT_EQ(today.probe(id.sector.position(entry.mover, entry.waiting, Colour::white)),
              entry.value());
}

TEST(Formats, ADatabaseOfTheFirstIsKeptWholeOrSolvedAfresh) {
  const Rules three = loadRules("three");
  const Files fresh = filesIn(databaseOf(three).source()->place());
  const fs::path old = sample("format-1", three).source()->place();
  for (const std::string lost : {"nothing", "3-3-0-0.table", "manifest.txt"}) {
    const TempFolder temp;
    const fs::path folder = temp.path() / old.filename();
    fs::copy(old, folder);
    const bool isWhole = !fs::remove(folder / lost);
    solveSectors(three, DatabaseHome(temp.path()));
    EXPECT_TRUE(filesIn(folder) == (isWhole ? filesIn(old) : fresh)) << lost;
  }
  EXPECT_THAT(fresh.at("3-3-0-0.table"), testing::StartsWith("MORRISDB\2"));
}

TEST(Formats, DamageToTheEndOfATableIsFound) {
  const TempFolder temp;
  const fs::path folder =
      solveSectors(capturingAchi(), DatabaseHome(temp.path()), {.storeAllUpTo = 0}).folder;
  const fs::path path = folder / "4-4-0-0.table";
  const std::string sound = readFile(path);
  for (std::size_t fromEnd = 1; fromEnd <= 16; ++fromEnd) {
    std::string bytes = sound;
    bytes[bytes.size() - fromEnd] ^= 1;
    writeWholeFile(path, bytes);
    EXPECT_THAT(errorOf<TableError>([&] { databaseIn(capturingAchi(), folder).verifyChecksums(); }),
                HasSubstr("4-4-0-0.table is damaged"));
  }
}

}  // namespace
}  // namespace morris::test
