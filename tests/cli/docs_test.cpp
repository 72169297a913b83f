#include <sstream>

#include "game/names.h"
#include "game/rule_keys.h"
#include "support/support.h"

namespace morris::test {
namespace {

namespace fs = std::filesystem;

/// An empty folder with the files that the examples name.
class Workspace {
 public:
  Workspace() {
    for (const char* name : {"data", "docs"})
      fs::copy(sourcePath(name), folder_.path() / name, fs::copy_options::recursive);
  }

  void save(const std::string& name, const std::string& text) const { folder_.write(name, text); }

  std::string run(const std::string& command) const {
    const Result result = runShell("set -e; cd '" + folder_.path().string() + "'\n" + command);
    EXPECT_EQ(result.status, 0) << command << "\n" << result.err;
    return result.out;
  }

 private:
  TempFolder folder_;
};

struct Block {
  std::string language;
  std::string text;
  bool followsBlock = false;  ///< with no prose between
};

std::vector<Block> blocksOf(const std::string& page) {
  std::vector<Block> blocks;
  std::istringstream lines(page);
  bool inside = false;
  bool afterBlock = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      if (!inside) blocks.push_back({.language = line.substr(3), .followsBlock = afterBlock});
      inside = !inside;
      afterBlock = true;
    } else if (inside) {
      blocks.back().text += line + "\n";
    } else if (!line.empty()) {
      afterBlock = false;
    }
  }
  return blocks;
}

/// Runs the lines that use the program. Gives nothing if one is left out, as slow or as a build.
std::optional<std::string> runBlock(const Workspace& workspace, const std::string& block) {
  std::string output;
  bool isWhole = true;
  std::istringstream lines(block);
  for (std::string line; std::getline(lines, line);) {
    if (line.find("# long") != std::string::npos) {
      isWhole = false;
    } else {
      output += workspace.run(line);
    }
  }
  return isWhole ? std::optional(output) : std::nullopt;
}

/// The first line of `shown` that is not a whole line of the output, after those before it. A
/// "..." stands for the rest of a line.
std::optional<std::string> firstNotShown(const std::string& shown, const std::string& output) {
  std::istringstream wanted(shown);
  std::istringstream printed(output);
  for (std::string line; std::getline(wanted, line);) {
    if (line == "...") continue;
    const auto matches = [&](const std::string& other) {
      return line.ends_with("...") ? other.starts_with(line.substr(0, line.size() - 3))
                                   : other == line;
    };
    std::string other;
    while (std::getline(printed, other) && !matches(other)) {
    }
    if (!printed) return line;
  }
  return std::nullopt;
}

TEST(Docs, AnOutputIsComparedByWholeLinesInOrder) {
  EXPECT_EQ(firstNotShown("wins 5\n...\nlos...\n", "title\nwins 5\ndraws 1\nlosses 2\n"),
            std::nullopt);
  EXPECT_EQ(firstNotShown("wins 5\n", "wins 50\n"), "wins 5");
  EXPECT_EQ(firstNotShown("5 wins\n", "15 wins\n"), "5 wins");
  EXPECT_EQ(firstNotShown("1... a1\n", "1... b2\n"), "1... a1");
  EXPECT_EQ(firstNotShown("two\none\n", "one\ntwo\n"), "one");
}

std::vector<std::string> pages() {
  std::vector<std::string> names = {"README.md"};
  for (const auto& entry : fs::directory_iterator(sourcePath("docs"))) {
    if (entry.path().extension() == ".md")
      names.push_back("docs/" + entry.path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, CommandsRunAndPrintWhatIsShown) {
  const Workspace workspace;
  std::optional<std::string> output;
  for (const Block& block : blocksOf(readFile(sourcePath(GetParam())))) {
    if (block.language == "text" && block.followsBlock && output) {
      EXPECT_EQ(firstNotShown(block.text, *output), std::nullopt) << *output;
    }
    output = block.language == "sh" ? runBlock(workspace, block.text) : std::nullopt;
    if (block.language == "toml" && block.text.starts_with("# ")) {
      workspace.save(block.text.substr(2, block.text.find('\n') - 2), block.text);
    }
    if (block.language == "cpp") {
      EXPECT_EQ(block.text, readFile(sourcePath("tests/package/example.cpp")));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), [](const auto& page) {
  std::string name = fs::path(page.param).stem();
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Docs, TheRulesPageHasEveryKeyAndEveryGameWithItsValue) {
  const std::string page = readFile(sourcePath("docs/rules.md"));
  for (const RuleKey& key : ruleKeys()) EXPECT_THAT(page, HasSubstr("`" + key.name + "`"));
  for (const std::string& name : shippedGames()) {
    const Rules rules = loadRules(name);
    const std::size_t row = page.find("\n| `" + name + "` |");
    ASSERT_NE(row, std::string::npos) << name;
    if (rules.board.size() > 16) continue;
    const Value start = databaseOf(rules).probe(Position::start(rules));
    EXPECT_THAT(page.substr(row, page.find('\n', row + 1) - row),
                testing::EndsWith("| " + resultText(start, Colour::white) + " |"));
  }
}

TEST(Docs, EveryCommandHasExamplesThatRun) {
  const Workspace workspace;
  for (const std::string command : {"rules", "solve", "db", "db remove", "best", "stats", "export",
                                    "export table", "export graph", "export page", "verify",
                                    "compare", "check", "play", "engine", "annotate", "perft"}) {
    const std::string help = workspace.run("morris " + command + " --help");
    const std::size_t examples = help.find("Examples:\n  morris");
    ASSERT_NE(examples, std::string::npos) << command;
    runBlock(workspace, help.substr(help.find('\n', examples)));
  }
  // Its examples never end; tests/page starts it.
  EXPECT_THAT(workspace.run("morris serve --help"), HasSubstr("Examples:\n  morris serve"));
}

}  // namespace
}  // namespace morris::test
