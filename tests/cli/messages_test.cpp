// What a message suggests is close to what was meant, and works.

#include <nlohmann/json.hpp>

#include "support/support.h"

namespace morris::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::Not;

/// Runs `script`, and then as pasted the command that it suggests. There is no database but in
/// "my db", and `rules` names a rule file that a shell would trip over.
Result afterPasting(const std::string& script) {
  return inFolder(R"sh(
    export MORRIS_DB=$PWD/unused; rules="it's -mine.toml"
    echo "based_on = 'three'" >"$rules"
    try() { morris "$@" --db "my db"; }
    { )sh" + script +
                  R"sh(
    } >said 2>&1 </dev/null
    pasted=$(sed -nE 's/.*`(morris [^`]*)`.*/\1/p; t; s/.*(: |^[$] )(morris .*)/\2/p' said | head -n 1)
    [ -n "$pasted" ] || { cat said; exit 9; }
    echo "$pasted"; eval "$pasted" </dev/null || exit; [ ! -e unused ])sh");
}

TEST(SuggestedCommand, WorksAsPasted) {
  const std::string four = R"("$rules" --set men=4)";
  for (const auto& [script, suggestion] : std::map<std::string, std::string>{
           {"try db", "morris solve --db"},
           {"try solve " + four + "; truncate -s 9 my\\ db/*/1-1-3-3.table; try check " + four,
            "morris solve 'it'\\''s -mine.toml' --set men=4 --db"},
           {"try export table " + four + " --sector 9,9", "morris stats"},
           {"try play " + four + " --moves a1", "morris play"},
           {"try play " + four +
                " --moves a1 --save 'a game' >/dev/null\n"
                "try play three --resume 'a game' --save 'a game'",
            "--resume 'a game'"},
           {"echo '[Variant \"Achi\"] 1. a1' >'a game'; try annotate three 'a game'",
            "morris annotate achi"},
           {"try verify --claim side-loses --rules \"$rules\" --proof 'my proofs' >/dev/null",
            "morris check"},
           {"try verify --claim side-loses --rules \"$rules\" --set men=4", "morris best"}}) {
    const Result result = afterPasting(script);
    EXPECT_EQ(result.status, 0) << script << "\n" << result.out << result.err;
    EXPECT_THAT(result.out, HasSubstr(suggestion));
  }
}

TEST(SuggestedCommand, ForAMissingDatabaseKeepsTheFolderAndTheChanges) {
  const Result result = runShell(R"(
    said=$(morris best nine --set men=7 --db "$MORRIS_DB/my db" 2>&1); echo "$said"
    eval "$(echo "$said" | cut -d '`' -f 2) --dry-run")");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out,
              ContainsRegex("likely to take .*`morris solve nine --set men=7 --db '[^']*"
                            "/my db'`.*nine men=7 .*at most.*likely"));
}

TEST(Suggestion, IsMadeOnlyForWhatIsClose) {
  for (const std::string command : {"best mancala", "best three --set colour=red", "dance",
                                    "solve --verbose", "verify --claim nothing-like-it"}) {
    const Result result = runShell("morris " + command);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, Not(HasSubstr("did you mean"))) << command;
  }
  for (const auto& [command, meant] :
       std::map<std::string, std::string>{{"best nien", "nine"},
                                          {"best three --set limit=4", "move_limit"},
                                          {"solve --dryrun", "--dry-run"}}) {
    EXPECT_THAT(runShell("morris " + command).err, HasSubstr("did you mean '" + meant + "'?"));
  }
}

TEST(Suggestion, OffersOneWayToSayThatAllArePlaced) {
  const std::string setup = "morris best five --white a1,c1,b2,d4 --black a5,e5,d2 --to-move black";
  EXPECT_THAT(runShell(setup).err, HasSubstr("--placed"));
  EXPECT_EQ(runShell(setup + " --placed").out,
            runShell(setup + " --white-in-hand 0 --black-in-hand 0").out);
}

TEST(Suggestion, NamesTheOptionThatTheLibraryLeavesOut) {
  for (const auto& [script, advice] : std::map<std::string, std::string>{
           {"morris rules three --set men=0", "--set men=0: men must be"},
           {"morris best three --white a1,b3,c2 --black a2,b2,c1", "add --to-move\n"},
           {"HOME= XDG_DATA_HOME= MORRIS_DB= morris db", "with --db or MORRIS_DB"},
           {"touch file; morris best three --db file/db", "--db names another folder"},
           {"morris play three --odds --set move_limit=", "add --set move_limit=PLIES"}}) {
    EXPECT_THAT(inFolder(script).err, HasSubstr(advice));
  }
}

TEST(Db, RemovesByTheNameItListsAndGoesOnPastABadFolder) {
  const Result result = inFolder(R"(
    export MORRIS_DB=db; morris solve my.toml >/dev/null; rm my.toml
    ln -s loop-0123456789abcdef db/loop-0123456789abcdef
    morris db; morris db remove my)",
                                 {{"my.toml", "based_on = 'three'\nmen = 2\n"}});
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, ContainsRegex("loop .* unreadable.*my .* ready.*Removed my "));
  EXPECT_THAT(result.err, Not(HasSubstr("filesystem error")));
}

TEST(Terminal, GetsNoControlCharacterOfTheUsers) {
  const Result result =
      inFolder(R"(
    for command in rules best stats solve play "best --moves z"; do morris $command odd.toml; done
    morris annotate three odd.pgn; morris annotate three odd.pgn --format pgn)",
               {{"odd.toml", "based_on = 'three'\ntitle = \"a\\u009b2Jb\"\n"},
                {"odd.pgn", "[White \"\u009b\"]\n[Black \"b\"]\n1. a1 {\u009b}"}});
  EXPECT_THAT(result.out, AllOf(HasSubstr("a\\xc2\\x9b2Jb"), Not(HasSubstr("\u009b"))));
}

TEST(Progress, IsShownWhileAGameIsSolvedOnDemand) {
  // The folder's lock keeps the solve waiting for as long as the test needs.
  const Result result = inFolder(R"sh(
    export MORRIS_DB=db; morris solve three >/dev/null; rm db/*/*
    exec 9<"$(echo db/*)"; flock 9
    morris best three >answer 2>said 9<&- &
    for try in $(seq 600); do grep -qs % said && break; sleep 0.1; done
    exec 9<&-; wait; cat said answer)sh");
  EXPECT_THAT(result.out, ContainsRegex("solving three: 0%.*it is a draw"));
}

TEST(Estimate, KeepsToTheMemoryThatIsAllowed) {
  for (const std::string size : {"4GB", "4g", "'4000 MB'", "3.72GiB"}) {
    const Result result = runShell("morris solve nine --dry-run --format json --memory " + size);
    EXPECT_THAT(json::parse(result.out)["games"][0]["memory_bytes"].get<double>(),
                testing::AllOf(testing::Gt(3e9), testing::Le(4e9)));
  }
  for (const std::string size : {"4", "GB", "-4GB", "4,5GB", "4 gigs", "nanGB"}) {
    EXPECT_THAT(runMorris({"solve", "--memory=" + size}).err, HasSubstr("such as 4GB"));
  }
  const Result tooLittle = runShell("morris solve nine --memory 1GB");
  EXPECT_EQ(tooLittle.status, 2);
  EXPECT_THAT(tooLittle.err, HasSubstr("and --memory allows 1.0 GB"));
}

TEST(Estimate, TellsWhatIsNeededFromWhatIsLikely) {
  const Result result = runShell("morris solve nine --memory 4GB --dry-run --format json");
  const json game = json::parse(result.out)["games"][0];
  // What the manual reports of a real solve.
  EXPECT_GT(game["memory_bytes"], 3.6e9);
  EXPECT_GT(game["disk_bytes"], game["likely_disk_bytes"]);
  EXPECT_NEAR(game["likely_database_bytes"].get<double>(), 2.9e9, 0.5e9);
  EXPECT_GT(game["likely_seconds"], 0);
}

TEST(Messages, PlainVerifySaysOnceWhatItSkipped) {
  const Result result = runMorris({"verify"});
  EXPECT_EQ(occurrences(result.out, "morris solve nine\n"), 1);
  EXPECT_THAT(result.out, testing::ContainsRegex("nine +skipped +the game is not solved yet\n"));
  EXPECT_EQ(occurrences(result.out, "of memory"), 0);
}

TEST(Messages, AnExtensionThatIsNotWrittenIsRefusedOrRemarkedOn) {
  const Result result = inFolder(R"(
    for file in t.xlsx t.pgn t.parquet t.txt; do morris export table three --limit 1 -o $file; echo $?; done; ls)");
  EXPECT_EQ(result.out, "2\n2\n0\n0\nt.parquet\nt.txt\n");
  EXPECT_THAT(result.err, HasSubstr("t.parquet is written as csv"));
  EXPECT_EQ(occurrences(result.err, "is written as"), 1);
}

}  // namespace
}  // namespace morris::test
