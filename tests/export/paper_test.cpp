#include <fmt/format.h>

#include <boost/crc.hpp>
#include <regex>

#include "report/json.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::ContainsRegex;
using testing::Not;

Files aGame() { return {{"game.pgn", readFile(sourcePath("data/games/three.pgn"))}}; }

std::vector<std::string> everyFigure() {
  return {"best three --moves b1",
          "export graph three --fold --depth 2",
          "rules three",
          "rules three --symmetries --moves b1",
          "export table three --value win --sample 5",
          "annotate three game.pgn"};
}

TEST(Paper, EveryFigureIsAVectorPdfAndAPngOfTheWidthAsked) {
  for (const std::string& figure : everyFigure()) {
    const std::string command = "morris " + figure;
    const std::string pdf = outputOf(command +
                                         " --width 2in -o a.PDF; pdfinfo a.PDF; pdfimages -list "
                                         "a.PDF | wc -l; pdftotext a.PDF -",
                                     aGame());
    EXPECT_THAT(pdf, ContainsRegex("Page size: +144 x.*\n2\n.*" + fingerprint(loadRules("three"))))
        << figure;
    // A PNG's width is the four bytes from offset 16.
    EXPECT_EQ(
        outputOf(
            command +
                " --width 200px --format png | od -An -tu1 -j1 -N19 | xargs | cut -d' ' -f1-3,16-",
            aGame()),
        "80 78 71 0 0 0 200\n");
    EXPECT_THAT(outputOf(command + " --width '12.5 CM' --format svg", aGame()),
                HasSubstr(R"(width="12.5cm")"));
  }
}

TEST(Paper, APngSaysHowWideItIsToBePrinted) {
  const auto millimetresOf = [](const std::string& options) {
    const std::string png = outputOf("morris rules three --format png " + options);
    const auto numberAt = [&](std::size_t offset) {
      std::uint32_t number = 0;
      for (const unsigned char byte : png.substr(offset, 4)) number = number << 8U | byte;
      return number;
    };
    const std::size_t chunk = png.find("pHYs");
    EXPECT_LT(chunk, png.find("IDAT"));
    boost::crc_32_type checksum;
    checksum.process_bytes(&png.at(chunk), 13);
    EXPECT_EQ(numberAt(chunk - 4), 9);
    EXPECT_EQ(numberAt(chunk + 4), numberAt(chunk + 8));
    EXPECT_EQ(png.at(chunk + 12), 1) << "the unit is the metre";
    EXPECT_EQ(numberAt(chunk + 13), checksum.checksum());
    return 1000.0 * numberAt(16) / numberAt(chunk + 4);
  };
  EXPECT_NEAR(millimetresOf("--width 85mm"), 85, 0.1);
  EXPECT_NEAR(millimetresOf("--width 192px"), 50.8, 0.1);
  const std::string points =
      outputOf("morris rules three -o a.pdf; pdfinfo a.pdf | awk '/Page size/ {print $3}'");
  EXPECT_NEAR(millimetresOf(""), std::stod(points) * 25.4 / 72, 0.2);
}

TEST(Paper, APdfTooLargeForItsReadersIsScaledToFit) {
  const auto sizeOfPage = [](const std::string& figure) {
    return outputOf("morris " + figure + " -o a.pdf; pdfinfo a.pdf | grep 'Page size'");
  };
  EXPECT_THAT(sizeOfPage("export graph five --depth 2"), ContainsRegex(" 14400 x "));
  EXPECT_THAT(sizeOfPage("export table three --limit 1 --width 450cm"), HasSubstr(" x 14400 "));
}

TEST(Paper, ABareFigureGivesNothingAway) {
  for (const std::string& figure : everyFigure()) {
    const std::string svg = outputOf("morris " + figure + " --bare --format svg", aGame());
    EXPECT_THAT(svg, HasSubstr(R"(class="board")"));
    EXPECT_THAT(svg,
                Not(ContainsRegex(
                    "Morris|[Ww]ins|Draw|draw|pl(y|ies)|legend|#f0ad2e|#1d5a96|#c3dbf1|>[?!]<")))
        << figure;
  }
  EXPECT_THAT(outputOf("morris export graph three --depth 2 --bare"),
              Not(ContainsRegex("Morris|value=|penwidth|plies")));
  EXPECT_THAT(outputOf("morris best nine --moves d6 --bare --format svg"),
              HasSubstr(">Black to move<"));
}

TEST(Paper, EveryFigureIsLaidOutForItsWidth) {
  std::vector<std::string> figures = everyFigure();
  figures.insert(figures.end(),
                 {"best five --moves 'b3 d3'", "best three --bare", "stats five --by endgame",
                  "stats five --by sector", "rules nine --symmetries",
                  "export graph three --moves 'a1 b2' --best --fold --depth 5"});
  for (const std::string& figure : figures) {
    for (const int millimetres : {80, 170}) {
      const Result result =
          inFolder(fmt::format("morris {} --width {}mm -o a.pdf; pdftotext -bbox a.pdf -", figure,
                               millimetres),
                   aGame());
      EXPECT_THAT(result.err, Not(HasSubstr("too small"))) << figure;
      static const std::regex word(R"re(xMin="(\S+)" yMin="\S+" xMax="(\S+)" yMax="(\S+)")re");
      std::size_t words = 0;
      for (std::sregex_iterator next(result.out.begin(), result.out.end(), word), end; next != end;
           ++next, ++words) {
        ASSERT_GE(std::stod(next->str(1)), 0) << figure;
        ASSERT_LE(std::stod(next->str(2)), millimetres * 72 / 25.4) << figure;
        ASSERT_LE(std::stod(next->str(3)), 257 * 72 / 25.4) << figure;
      }
      EXPECT_GT(words, 5) << figure;
    }
  }
}

TEST(Paper, TheWholeForcedWinFitsOnePage) {
  const std::string command =
      "morris export graph three-no-ban --strategy white --fold --tree --width 170mm ";
  const Result result = inFolder(command + "-o a.pdf; pdfinfo a.pdf");
  EXPECT_EQ(result.err, "");
  EXPECT_THAT(result.out, ContainsRegex("Pages: +1\n"));
  EXPECT_EQ(occurrences(outputOf(command + "--format svg"), R"(class="position")"), 56);
}

TEST(Paper, TextTooSmallIsWarnedOfWithAWidthThatDoes) {
  const std::string command = "morris best three --format svg --width ";
  EXPECT_THAT(runShell(command + "4cm").err,
              ContainsRegex("At 4cm the smallest text is 4.. pt.*width of 6.2cm"));
  EXPECT_EQ(runShell(command + "6.2cm").err, "");
  EXPECT_NE(runShell(command + "6.1cm").err, "");
}

TEST(Paper, RefusesWithTheCause) {
  for (const auto& [arguments, cause] : std::map<std::string, std::string>{
           {"best three --bare", "--bare is for a picture"},
           {"export graph three --width 9cm", "--width is for a picture"},
           {"best three --width 120 -o a.pdf", "with its unit"},
           {"rules three --width 500cm -o a.png", "too large"},
           {"rules -o a.pdf", "needs a game"},
           {"rules three --moves a1", "only with --symmetries"},
           {"export graph three --depth 1 --round 1 --bare", "give one of the two"},
           {"best three --batch - -o a.pdf <<< $'moves\\nb2\\na1'", "standard input:2"}}) {
    const Result result = inFolder("morris " + arguments + "; echo $?; ls");
    EXPECT_EQ(result.out, "2\n") << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

TEST(Worksheet, HasTheAnswersOnAPageOfTheirOwn) {
  const Files files = {
      {"a.csv", "Form <3b> & co\n\nCaption;moves;pupil\n\"</text>\ntrap\";b1;Ada\n;a1 b2 c3;Bo\n"}};
  const std::string command = "morris best three --batch a.csv -o a.pdf; pdftotext -layout ";
  const std::string problems = outputOf(command + "-l 1 a.pdf -", files);
  EXPECT_THAT(problems,
              ContainsRegex("Form <3b> & co.*1. Black to move.*2. Black to move.*</text> trap"));
  EXPECT_THAT(problems, Not(ContainsRegex("wins in|draw|Answers")));
  EXPECT_THAT(
      outputOf(command + "-f 2 a.pdf -", files),
      ContainsRegex("Answers.*1. +Black to move. With best play Black wins in 7 plies.*Play b2"));
  EXPECT_THAT(inFolder("morris best three --batch a.csv -o a.svg", files).err,
              HasSubstr("leaves out 'pupil'"));
}

TEST(Worksheet, StatesTheRulesAndEachTask) {
  const auto sheet = [](const std::string& arguments) {
    return outputOf("morris export table " + arguments +
                    " -o a.pdf; pdftotext a.pdf - | xargs -d'\\n'");
  };
  EXPECT_THAT(sheet("five --set men=4 --set flying=true --grade easy --value win --sample 1"),
              ContainsRegex("fl(y|ies).*to move and win.* in two moves.*Answers.*The natural"));
  EXPECT_THAT(sheet("rota --sample 1"), HasSubstr("Three in a solid line wins"));
}

TEST(Paper, JoinsThatAreInNoLineAreDottedAndSaidToBe) {
  for (const std::string figure : {"best", "rules", "rules --symmetries", "export graph --depth 1",
                                   "export table --sample 1"}) {
    const auto svgOf = [&](const char* game) {
      return outputOf(fmt::format("morris {} {} --format svg", figure, game));
    };
    const std::string rota = svgOf("rota");
    const std::string three = svgOf("three");
    EXPECT_GE(occurrences(rota, "dasharray"), occurrences(three, "dasharray") + 8) << figure;
    EXPECT_THAT(rota, HasSubstr("Dotted")) << figure;
    EXPECT_THAT(three, Not(HasSubstr("Dotted"))) << figure;
  }
}

TEST(Worksheet, RunsOnOverPages) {
  const std::string command = "morris export table five --sample 40 ";
  EXPECT_EQ(occurrences(outputOf(command + "--format svg"), R"(class="problem")"), 40);
  EXPECT_THAT(outputOf(command + "-o a.pdf; pdftotext -f 6 a.pdf -"),
              ContainsRegex("^Answers.*40\\."));
}

TEST(GameDocument, HasADiagramAtEachMistake) {
  const std::string svg = outputOf("morris annotate three game.pgn --format svg", aGame());
  EXPECT_EQ(occurrences(svg, R"(class="mistake")"),
            occurrences(outputOf("morris annotate three game.pgn", aGame()), "throws away"));
  EXPECT_EQ(occurrences(svg, R"(class="moment")"), occurrences(svg, R"(class="mistake")"));
  EXPECT_THAT(
      svg,
      ContainsRegex(
          "<title>White b1 .2 in hand.; Black .3 in hand.; Black to move</title>.*>1... a1\\?<"));
}

TEST(Rounds, EachKnowsTheValuesOfUpToSoManyPlies) {
  const std::vector<Row> table = parseRows(outputOf("morris export table three --fold"));
  for (const int round : {0, 1, 6, 10, 11}) {
    const auto countOf = [&](auto isWanted) {
      return std::ranges::count_if(table, [&](const Row& row) {
        return isWanted(valueIn(row).isDraw() ? 11 : valueIn(row).plies);
      });
    };
    const std::string command = "morris export graph three --fold --round " + std::to_string(round);
    const std::string dot = outputOf(command);
    EXPECT_EQ(occurrences(dot, ">?<"), countOf([&](int own) { return own > round; }));
    EXPECT_EQ(occurrences(dot, R"(color="#c8401e")"),
              countOf([&](int own) { return own == round; }));
    EXPECT_EQ(occurrences(outputOf(command + " --format graphml"), R"(<data key="value">)"),
              countOf([&](int own) { return own <= round; }));
  }
}

TEST(Symmetries, AreNamedForWhatTheyDo) {
  const Json json =
      Json::parse(outputOf("morris rules nine --symmetries --moves a7 --format json"));
  std::map<std::string, std::string> images;
  for (const Json& symmetry : json["symmetries"])
    images[symmetry["name"]] = symmetry["image"]["white"][0];
  EXPECT_EQ(images.size(), 16);
  EXPECT_EQ(images["quarter turn right"], "g7");
  EXPECT_EQ(images["mirrored in the rising diagonal"], "g1");
  EXPECT_EQ(images["half turn, inside out"], "e3");
  EXPECT_EQ(json["different_images"], 8);
}

TEST(Repertoire, IsAGameWithAVariationForEveryOtherReply) {
  const std::string graph = "morris export graph five --strategy black --depth 4 --fold --tree ";
  const std::string pgn = outputOf(graph + "--format pgn");
  const std::size_t leaves = occurrences(outputOf(graph + "--format graphml"), R"("cut">true)");
  EXPECT_EQ(occurrences(pgn, "\n(") + 1, leaves);
  EXPECT_THAT(outputOf("morris annotate five a.pgn", {{"a.pgn", pgn}}),
              HasSubstr("Black threw away 0 wins and 0 draws in 2 moves"));
  EXPECT_THAT(
      outputOf(
          "morris export graph three --moves b1 --strategy black --depth 3 --fold --format pgn"),
      HasSubstr("1. b1 b2 2. a1\n(2. a2 c3 {Black wins in 4 plies})\n"));
}

TEST(Repertoire, FromASetUpIsReadBack) {
  EXPECT_THAT(outputOf("morris export graph three --white a1,a3,c2 --black a2,b1,b2 --to-move "
                       "white --strategy white -o a.pgn; morris annotate three a.pgn"),
              HasSubstr("White wins with the line"));
}

}  // namespace
}  // namespace morris::test
