// The files of a site. tests/page tries them in a browser, with the real engine.

#include <fmt/format.h>

#include "base/version.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::AllOf;
using testing::Not;

/// Runs the script where `site` exports into `out`, with a database and a mock engine of its own.
Result withSite(const std::string& script) {
  return inFolder(fmt::format(R"(export MORRIS_DB=db; mkdir engine
    for file in worker.js engine.js fzstd.js core.js core.wasm; do echo "$file" > engine/$file; done
    echo '{{"version": "{}"}}' > engine/package.json
    site() {{ morris export site --engine engine -o out -q "$@"; }}
    pieces() {{ grep -o 'morris-data-[0-9a-f]*.bin' out/index.html | sed 's,^,out/,'; }}
    {})",
                              programVersion(), script));
}

TEST(ExportSite, ANewExportRemovesOnlyWhatTheOldOneNeeded) {
  const Result result = withSite(R"(set -e; site nine-holes tic-tac-toe >/dev/null
    touch out/CNAME out/morris-data-mine.bin; mkdir out/morris-engine-notes; echo new > engine/core.js
    site tic-tac-toe >/dev/null; mv out renewed; site tic-tac-toe >/dev/null; diff -r out renewed || true)");
  EXPECT_EQ(result.out,
            "Only in renewed: CNAME\nOnly in renewed: morris-data-mine.bin\n"
            "Only in renewed: morris-engine-notes\n");
}

TEST(ExportSite, ALargeGameShipsAsItsFileOfOutcomes) {
  const Result result = withSite(R"sh(set -e; site three --whole-up-to 1kB
    morris export outcomes three -o f; cat $(pieces) | cmp - f)sh");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, HasSubstr("as outcomes"));
}

TEST(ExportSite, KeptOutcomesArePackedAgainIfDamagedAndGoWithTheirDatabase) {
  const Result result = withSite(R"(set -e; site three --whole-up-to 1kB >/dev/null; mv out first
    printf damage | dd of=$(echo db/*/*.packed) bs=1 seek=400 conv=notrunc status=none
    site three --whole-up-to 1kB >/dev/null; diff -r first out
    morris db remove three -q >/dev/null; ls db)");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out, "");
}

TEST(ExportSite, PublishesNoFolderOfARuleFile) {
  const Result result =
      withSite(R"(mkdir 'top secret'; echo 'based_on = "tic-tac-toe"' > 'top secret/mine.toml'
    site "$PWD/top secret/mine.toml" --set "board=$PWD/top secret/mine.toml"; grep -r secret out)");
  EXPECT_THAT(result.out,
              AllOf(testing::StartsWith("mine.toml board=mine.toml "), Not(HasSubstr("secret"))));
}

TEST(ExportSite, RefusesWhatItCannotDoAndWritesNothing) {
  for (const auto& [script, status, cause] : std::vector<std::tuple<std::string, int, std::string>>{
           {"morris export site three", 2, "add -o FOLDER"},
           {"morris export site -o engine/core.js", 2, "is a file"},
           {"echo mine > index.html; morris export site -o .", 2, "would be lost"},
           {"site three three", 2, "named twice"},
           {"site --piece-size 1kB", 2, "at least 10.0 kB"},
           {"site --whole-up-to 1GB", 2, "at most 50.0 MB"},
           {"site three nine", 3, "morris solve nine"},
           {"rm engine/core.wasm; site", 3, "`tools/wasm`"},
           {"echo '{}' > engine/package.json; site", 3, "not that of morris"}}) {
    const Result result = withSite(script + "; s=$?; find . -name 'morris-*'; exit $s");
    EXPECT_EQ(result.status, status) << script;
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_EQ(result.out, "");
  }
}

}  // namespace
}  // namespace morris::test
