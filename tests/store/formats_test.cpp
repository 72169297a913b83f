// Each sample was written by the release that brought its format, and must open for as long as the
// project lives.

#include "analysis/check.h"
#include "analysis/statistics.h"
#include "base/files.h"
#include "solve/on_demand.h"
#include "solve/sector_solver.h"
#include "store/manifest.h"
#include "support/support.h"

namespace morris::test {
namespace {

namespace fs = std::filesystem;

/// The game of the second format's sample, which was stored as a large game is.
Rules capturingAchi() { return loadRules("achi", {"line=captures"}); }

TEST(Formats, ADatabaseOfTheFirstOpens) {
  const Rules three = loadRules("three");
  const Database old = openOrSolve(three, DatabaseHome(sourcePath("tests/samples/format-1")));
  EXPECT_EQ(summarise(oracleOf(old)).all().count(Outcome::win), 2988);
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(old.signature(), databaseOf(three).signature());
}

TEST(Formats, ADatabaseOfTheSecondOpens) {
  const DatabaseHome home(sourcePath("tests/samples/format-2"));
  const Database old = openOrSolve(capturingAchi(), home);
  EXPECT_THAT(readFile(manifestPath(old.folder())), HasSubstr("database format 2"));
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(valuesSignature(old), valuesSignature(databaseOf(capturingAchi())));
}

TEST(Formats, TablesForAMoveLimitOpen) {
  const Rules rules = limitRules(loadRules("achi", {"line=captures", "move_limit=4"}));
  const auto folder = DatabaseHome(sourcePath("tests/samples/format-2")).find(rules);
  const Database old(rules, folder.value_or("none"));
  EXPECT_TRUE(checkDatabase(old).isComplete);
  EXPECT_EQ(valuesSignature(old), valuesSignature(databaseOf(rules)));
}

TEST(Formats, ASolveThatBeganInTheFirstEndsInIt) {
  const TempFolder temp;
  const DatabaseHome home(temp.path());
  const fs::path folder = solveSectors(capturingAchi(), home).folder;
  for (const auto& [name, bytes] : filesIn(folder)) {
    if (name != "3-3-0-0.table") fs::remove(folder / name);
  }
  solveSectors(capturingAchi(), home, {.storeAllUpTo = 0});
  for (const auto& [name, bytes] : filesIn(folder)) {
    EXPECT_THAT(bytes, testing::StartsWith(name == "manifest.txt" ? "morris database format 1"
                                                                  : "MORRISDB\1"));
  }
  const Database finished(capturingAchi(), folder);
  EXPECT_FALSE(finished.isStored({.mover = 3, .waiting = 4}));
  EXPECT_EQ(valuesSignature(finished), valuesSignature(databaseOf(capturingAchi())));

  home.markForRebuild(capturingAchi());
  solveSectors(capturingAchi(), home, {.storeAllUpTo = 0});
  EXPECT_THAT(readFile(manifestPath(folder)), HasSubstr("database format 2"));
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
    EXPECT_THAT(errorOf<TableError>([&] { Database(capturingAchi(), folder).verifyChecksums(); }),
                HasSubstr("4-4-0-0.table is damaged"));
  }
}

}  // namespace
}  // namespace morris::test
