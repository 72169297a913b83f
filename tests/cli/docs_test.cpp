#include <gtest/gtest-spi.h>

#include <cctype>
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

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

struct Block {
  std::string language;
  std::string text;

  /// A block that opens with a line such as "# kite.toml" is a file for later commands to read.
  /// Empty for any other block.
  std::string fileName() const {
    if (!text.starts_with("# ")) return "";
    const std::string name = text.substr(2, text.find('\n') - 2);
    return name.find(' ') == std::string::npos ? name : "";
  }

  bool isProgram() const { return language == "c" || language == "cpp"; }

  /// Whether it shows what the last commands before it print.
  bool isOutput() const {
    return fileName().empty() &&
           (language.empty() || language == "text" || language == "csv" || language == "json");
  }
};

struct Markdown {
  std::vector<std::string> prose;  ///< the lines outside the blocks
  std::vector<Block> blocks;
};

Markdown parse(const std::string& text) {
  Markdown page;
  bool inside = false;
  for (const std::string& line : linesOf(text)) {
    if (line.starts_with("```")) {
      if (!inside) page.blocks.push_back({.language = line.substr(3)});
      inside = !inside;
    } else if (inside) {
      page.blocks.back().text += line + "\n";
    } else {
      page.prose.push_back(line);
    }
  }
  return page;
}

Markdown readPage(const fs::path& path) { return parse(readFile(sourcePath(path))); }

/// Such a command is not run: it is slow, is a build, or never ends.
bool isLong(const std::string& command) { return command.find("# long") != std::string::npos; }

/// Runs the commands that are not long, and gives what they print.
std::string runBlock(const Workspace& workspace, const std::string& block) {
  std::string output;
  for (const std::string& command : linesOf(block)) {
    if (!isLong(command)) output += workspace.run(command);
  }
  return output;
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

/// Each output that the page shows is compared with that of the last block of commands before it.
void checkExamples(const Markdown& page) {
  const Workspace workspace;
  std::string output;
  for (const Block& block : page.blocks) {
    if (block.language == "sh") {
      output = runBlock(workspace, block.text);
    } else if (block.isProgram()) {
      EXPECT_EQ(block.text, readFile(sourcePath("tests/package/example." + block.language)));
    } else if (block.isOutput()) {
      EXPECT_EQ(firstNotShown(block.text, output), std::nullopt) << output;
    } else if (!block.fileName().empty()) {
      workspace.save(block.fileName(), block.text);
    }
  }
}

TEST(Docs, EveryShownOutputIsCompared) {
  const std::string good = "```sh\necho one\n```\n```text\none\n```\nProse.\n";
  checkExamples(parse(good));
  EXPECT_NONFATAL_FAILURE(checkExamples(parse(good + "```csv\ntwo\n```\n")), "two");
  EXPECT_NONFATAL_FAILURE(checkExamples(parse("```sh\necho one # long\n```\n```text\none\n```\n")),
                          "one");
}

/// The anchor that GitHub gives to a heading.
std::string anchorOf(const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
    if (letter == ' ') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '-' || letter == '_')
      anchor += static_cast<char>(std::tolower(letter));
  }
  return anchor;
}

struct Link {
  fs::path file;  ///< from the top of the checkout
  std::string anchor;

  bool leadsSomewhere() const {
    if (!fs::exists(sourcePath(file))) return false;
    if (anchor.empty()) return true;
    return std::ranges::any_of(readPage(file).prose, [&](const std::string& line) {
      return line.starts_with('#') && anchorOf(line) == anchor;
    });
  }
};

/// The links and pictures of the page at `path`, but for those to other sites.
std::vector<Link> linksOf(const Markdown& page, const fs::path& path) {
  std::vector<Link> links;
  for (const std::string& line : page.prose) {
    for (auto at = line.find("]("); at != std::string::npos; at = line.find("](", at + 1)) {
      const std::string target = line.substr(at + 2, line.find(')', at) - at - 2);
      if (target.starts_with("http")) continue;
      const std::size_t hash = target.find('#');
      const fs::path file = hash == 0 ? path : path.parent_path() / target.substr(0, hash);
      links.push_back({.file = file.lexically_normal(),
                       .anchor = hash == std::string::npos ? "" : target.substr(hash + 1)});
    }
  }
  return links;
}

TEST(Docs, ALinkNeedsItsFileAndItsHeading) {
  const Markdown page = parse(
      "[a](#writing-a-rule-file), [b](../README.md) and [c](https://example.org)\n"
      "[d](#no-such-heading) and ![e](images/none.svg)\n");
  std::vector<bool> found;
  for (const Link& link : linksOf(page, "docs/rules.md")) found.push_back(link.leadsSomewhere());
  EXPECT_THAT(found, testing::ElementsAre(true, true, false, false));
  EXPECT_EQ(anchorOf("## Using `db` from C++"), "using-db-from-c");
}

std::vector<std::string> pages() {
  std::vector<std::string> names = {"README.md"};
  for (const auto& entry : fs::recursive_directory_iterator(sourcePath("docs"))) {
    if (entry.path().extension() == ".md")
      names.push_back("docs/" + entry.path().lexically_relative(sourcePath("docs")).string());
  }
  std::ranges::sort(names);
  return names;
}

/// Those in which checkExamples() has something to check. The findings are generated, and the tests
/// of the claims compare them whole.
std::vector<std::string> pagesWithExamples() {
  const auto isChecked = [](const Block& block) {
    if (block.language == "sh") return !std::ranges::all_of(linesOf(block.text), isLong);
    return block.isProgram() || block.isOutput();
  };
  std::vector<std::string> names = pages();
  std::erase_if(names, [&](const std::string& name) {
    return name == "docs/findings.md" || std::ranges::none_of(readPage(name).blocks, isChecked);
  });
  return names;
}

std::string testName(const testing::TestParamInfo<std::string>& page) {
  std::string name = fs::path(page.param).replace_extension();
  if (name.starts_with("docs/")) name.erase(0, name.find('/') + 1);
  std::ranges::replace_if(name, [](char letter) { return letter == '-' || letter == '/'; }, '_');
  return name;
}

class Page : public testing::TestWithParam<std::string> {};

TEST_P(Page, HasATitleAndItsLinksLeadSomewhere) {
  const Markdown page = readPage(GetParam());
  EXPECT_THAT(page.prose.at(0), testing::StartsWith("# "));
  for (const Link& link : linksOf(page, GetParam()))
    EXPECT_TRUE(link.leadsSomewhere()) << link.file << " #" << link.anchor;
}

INSTANTIATE_TEST_SUITE_P(Docs, Page, testing::ValuesIn(pages()), testName);

class PageWithExamples : public Page {};

TEST_P(PageWithExamples, CommandsRunAndPrintWhatIsShown) { checkExamples(readPage(GetParam())); }

INSTANTIATE_TEST_SUITE_P(Docs, PageWithExamples, testing::ValuesIn(pagesWithExamples()), testName);

TEST(Docs, TheReadmeLinksToEveryPage) {
  std::vector<std::string> linked = {"README.md"};
  for (const Link& link : linksOf(readPage("README.md"), "README.md")) linked.push_back(link.file);
  for (const std::string& page : pages()) EXPECT_THAT(linked, testing::Contains(page));
}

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
  for (const std::string command :
       {"rules", "solve", "db", "db remove", "best", "stats", "export", "export table",
        "export graph", "export page", "export outcomes", "verify", "compare", "check", "play",
        "engine", "annotate", "perft", "path"}) {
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
