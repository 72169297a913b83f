// The sentences are read back, and each of their facts is checked by playing moves.

#include "values/refutation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <random>
#include <regex>

#include "base/text.h"
#include "game/names.h"
#include "notation/move_text.h"
#include "report/reasons.h"
#include "support/random_rules.h"
#include "support/support.h"

namespace morris::test {
namespace {

using testing::ContainsRegex;
using testing::Not;

std::vector<Move> movesWhere(const Rules& rules, const Position& position, auto isWanted) {
  std::vector<Move> moves = movesByRank(rules, position);
  std::erase_if(moves, [&](Move move) { return !isWanted(move); });
  return moves;
}

/// Checks what a sentence says that one move does.
class Deed {
 public:
  Deed(const Oracle& oracle, const Position& before, Move move)
      : oracle_(oracle),
        rules_(oracle.rules()),
        before_(before),
        move_(move),
        after_(play(oracle.rules(), before, move)) {}

  /// Returns the pattern of each statement that it has found true.
  std::vector<std::string> check(std::string words) const {
    const std::string points = R"(((?:[a-z]\d+(?:, | and | or )?)+))";
    const std::string side(playerName(after_.toMove));
    const std::vector<std::pair<std::string, bool (Deed::*)(PointSet) const>> statements = {
        {"completes the line ([a-z0-9 ]+)$", &Deed::completes},
        {"leaves " + side + " no move", &Deed::leavesNone},
        {"leaves " + side + " fewer than 3 men", &Deed::leavesTwo},
        {"takes " + side + "'s (?:first man|m[ae]n on " + points + ")", &Deed::takes},
        {"(?:with|leaves) a running mill between " + points, &Deed::runs},
        {"makes a (?:double|multiple) threat at " + points, &Deed::isUnstoppable},
        {"threatens a \\w+ at " + points + " that " + side + " cannot stop", &Deed::isUnstoppable},
        {"threatens a \\w+ at " + points, &Deed::threatens},
        {"stops " + side + "'s threat", &Deed::stops},
        {"puts " + side + " in zugzwang", &Deed::isZugzwang},
        {"shuts in " + side + "'s m[ae]n on " + points, &Deed::shutsIn},
        {"offers a man", &Deed::offers},
        {"opens a mill", &Deed::opens}};
    std::vector<std::string> found;
    static std::map<std::string, std::regex> compiled;
    for (const auto& [pattern, holds] : statements) {
      std::smatch match;
      if (!compiled.contains(pattern)) compiled.emplace(pattern, pattern);
      if (!std::regex_search(words, match, compiled.at(pattern))) continue;
      PointSet named = 0;
      for (const std::string& word : splitWords(match.str(1)))
        named |= setOf(rules_.board.find(word).value_or(noPoint));
      EXPECT_TRUE((this->*holds)(named)) << match.str();
      found.push_back(pattern);
      words = match.prefix().str() + match.suffix().str();
    }
    const std::vector<std::string> glue = {"",         "which",      "and",
                                           "whichand", "aquietmove", "withnomantakenfromhim"};
    EXPECT_THAT(glue, testing::Contains(lettersOf(words))) << "was not checked";
    return found;
  }

 private:
  std::vector<Move> closing(const Position& position, PointSet points) const {
    return movesWhere(rules_, position, [&](Move move) {
      return (points & setOf(move.to)) != 0 && linesMade(rules_, position, move) > 0;
    });
  }
  bool whateverTheReply(auto holds) const {
    return !endingOf(rules_, after_) && movesWhere(rules_, after_, [&](Move reply) {
                                          return !holds(play(rules_, after_, reply));
                                        }).empty();
  }

  bool completes(PointSet line) const {
    return containsAll(after_.waiting, line) && endingOf(rules_, after_) == Ending::line;
  }
  bool leavesNone(PointSet /*none*/) const { return legalMoves(rules_, after_).empty(); }
  bool leavesTwo(PointSet /*none*/) const { return sizeOf(after_.mover) + after_.moverHand < 3; }
  bool takes(PointSet men) const {
    const PointSet gone = before_.waiting & ~after_.mover;
    return gone != 0 && (men == 0 || men == gone);
  }
  bool runs(PointSet ends) const {
    return whateverTheReply([&](const Position& next) {
      return std::ranges::any_of(closing(next, ends), [&](Move there) {
        const Position back = turned(play(rules_, next, there.takingNothing()));
        return (ends & setOf(there.from)) != 0 &&
               linesMade(rules_, back, Move::step(there.to, there.from)) > 0;
      });
    });
  }
  bool threatens(PointSet points) const {
    return std::ranges::all_of(mapped(PointsOf(points), only), [&](PointSet point) {
      return !closing(turned(after_), point).empty();
    });
  }
  bool isUnstoppable(PointSet points) const {
    return threatens(points) &&
           whateverTheReply([&](const Position& next) { return !closing(next, points).empty(); });
  }
  bool stops(PointSet /*none*/) const {
    return !closing(turned(before_), rules_.board.points()).empty() &&
           closing(after_, rules_.board.points()).empty();
  }
  bool isZugzwang(PointSet /*none*/) const {
    return oracle_.ask(after_).tableValue().isLoss() &&
           !oracle_.ask(turned(after_)).value().isWin();
  }
  bool shutsIn(PointSet men) const {
    return men != 0 && containsAll(after_.mover, men) &&
           std::ranges::all_of(mapped(PointsOf(men), std::identity()), [&](Point man) {
             return containsAll(after_.occupied(), rules_.board.neighbours(man));
           });
  }
  bool offers(PointSet /*none*/) const {
    return std::ranges::any_of(legalMoves(rules_, after_), &Move::isCapture);
  }
  bool opens(PointSet /*none*/) const {
    return contains(rules_.board.lineSets().inLines(before_.mover), move_.from);
  }

  const Oracle& oracle_;
  const Rules& rules_;
  Position before_;
  Move move_;
  Position after_;
};

class Replay {
 public:
  explicit Replay(const Rules& rules) : rules_(rules), oracle_(oracleOf(rules)) {}

  /// Every mistake of some random games.
  void checkGames(int games, std::mt19937& random) {
    for (int count = 0; count < games; ++count) {
      for (Game game(rules_); !game.ending() && game.moves().size() < 60;) {
        const std::vector<ValuedMove> moves = oracle_.ask(game).moves();
        const Worth before = bestOf(moves).value;
        const auto pick = [&] { return moves[random() % moves.size()]; };
        const ValuedMove made = std::ranges::max({pick(), pick(), pick()}, {}, &ValuedMove::value);
        game.play(made.move);
        if (isMistake(before, made.value)) check(game);
      }
    }
  }

  std::set<std::string> statementsSeen;

 private:
  void check(const Game& game) {
    const Refutation why = refutationOf(oracle_, game).value_or(Refutation());
    const std::string text = reasonText(rules_, why);
    SCOPED_TRACE(fmt::format("{}\n{}: {}", valueRulesText(rules_),
                             moveNames(rules_.board, game.moves()), text));
    EXPECT_EQ(text.find('.'), text.size() - 1);
    EXPECT_EQ(text.find("needs no reply") != std::string::npos, game.ending().has_value());
    if (game.ending()) return;
    static const std::regex form(
        R"((\w+) replies (\S+), (.*?), and (wins at once|wins against any defence|holds the draw )"
        R"(against any play)(?:, thanks to the draw rules)?(?:; (.*))?\.)");
    std::smatch parts;
    ASSERT_TRUE(std::regex_match(text, parts, form));
    EXPECT_EQ(parts.str(1), playerName(game.position().toMove));
    const Move reply = parseMove(rules_.board, parts.str(2));
    ASSERT_THAT(game.legalMoves(), testing::Contains(reply));
    note(Deed(oracle_, game.position(), reply).check(parts.str(3)));
    const Worth value = oracle_.ask(game).valued(reply).value;
    EXPECT_EQ(value.least(), parts.str(4).starts_with("wins") ? Outcome::win : Outcome::draw);
    if (value.isWin()) {
      checkLine(game, why.line, parts.str(5));
      return;
    }
    const auto others =
        std::ranges::count(oracle_.ask(game).moves(), value, &ValuedMove::value) - 1;
    const std::array<std::string, 3> counts = {"no other reply does", "so does one other reply",
                                               fmt::format("so do {} other replies", others)};
    EXPECT_EQ(parts.str(5), counts.at(std::min<std::size_t>(others, 2)));
  }

  void checkLine(Game game, const std::vector<Move>& line, const std::string& sequel) {
    EXPECT_EQ(sequel.starts_with("in one line of best play, "), line.size() > 1);
    const std::size_t first = game.moves().size();
    std::size_t firstCapture = 0;
    for (std::size_t index = 0; index < line.size(); ++index) {
      ASSERT_THAT(oracle_.ask(game).best().moves, testing::Contains(line[index]));
      game.play(line[index]);
      if (index % 2 == 0 && line[index].isCapture() && firstCapture == 0) firstCapture = index + 1;
    }
    ASSERT_TRUE(game.ending() && oracle_.ask(game).value() == Value::loss(0));
    static const std::regex event(R"((\S+) on ply (\d+) (.*?)(?=, (?:and )?\S+ on ply|$))");
    std::size_t ply = 1;
    std::size_t saidCapture = firstCapture == 1 ? 1 : 0;
    for (std::sregex_iterator next(sequel.begin(), sequel.end(), event), end; next != end; ++next) {
      ply = std::stoul(next->str(2));
      EXPECT_EQ(next->str(1), moveName(rules_.board, line.at(ply - 1)));
      note(Deed(oracle_, game.positions()[first + ply - 1], line[ply - 1]).check(next->str(3)));
      if (next->str(3).find("first man") != std::string::npos) saidCapture = ply;
    }
    EXPECT_EQ(ply, line.size());
    EXPECT_EQ(saidCapture, firstCapture);
    EXPECT_TRUE(firstCapture == 0 || sequel.find("no man taken") == std::string::npos);
  }

  void note(const std::vector<std::string>& patterns) {
    for (const std::string& pattern : patterns)
      statementsSeen.insert(std::regex_replace(pattern, std::regex("White|Black"), ""));
  }

  const Rules& rules_;
  Oracle oracle_;
};

TEST(Reasons, AreTrueWhenReplayed) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::set<std::string> seen;
  for (const auto& [name, games] :
       std::map<std::string, int>{{"three", 30}, {"achi", 10}, {"alquerque", 10}, {"five", 25}}) {
    const Rules rules = loadRules(name);
    Replay replay(rules);
    replay.checkGames(games, random);
    seen.merge(replay.statementsSeen);
  }
  EXPECT_GE(seen.size(), 11) << fmt::format("{}", fmt::join(seen, "\n"));
}

TEST(Reasons, AreTrueUnderRandomRules) {
  std::mt19937 random(2);  // NOLINT(bugprone-random-generator-seed)
  std::set<std::string> seen;
  for (int count = 0; count < 25; ++count) {
    const Rules rules = randomRules(random);
    Replay replay(rules);
    replay.checkGames(4, random);
    seen.merge(replay.statementsSeen);
  }
  EXPECT_GE(seen.size(), 6);
}

TEST(Ideas, ARunningMillIsOneThatNoReplyStops) {
  const Rules rules = loadRules("nine");
  const Oracle oracle = oracleOf(rules);
  const auto ideaWith = [&](const std::string& black) {
    const Position position = positionIn(rules, {{"white", "a7 d7 g7 b6 f6"},
                                                 {"black", black},
                                                 {"white_in_hand", "0"},
                                                 {"black_in_hand", "0"},
                                                 {"to_move", "white"}});
    const Idea idea = ideaOf(rules, position, parseMove(rules.board, "d7-d6xa1"));
    std::string words = ideaClause(rules, idea);
    Deed(oracle, position, idea.move).check(words);
    return words;
  };
  EXPECT_EQ(ideaWith("a1 c3 e5 b2 g4"),
            "which takes Black's man on a1 with a running mill between d6 and d7");
  // Here Black can close a mill, and take a man of the open one.
  EXPECT_EQ(ideaWith("a1 c3 d3 e4 g4"), "which takes Black's man on a1");
}

TEST(Reasons, ReachEveryReader) {
  const std::string reason = "White replies b1-c1, which threatens a line at c2 that Black cannot";
  const std::string moves = "b1 a1 b2 b3 c3";
  for (const std::string& command :
       {"best three --moves '" + moves + "'", "best three --moves '" + moves + " a3'",
        "best three --why --format json --moves '" + moves + "'",
        std::string("annotate three game"), std::string("annotate three game --format json"),
        std::string("annotate three game --format pgn"),
        std::string("annotate three game -o a.pdf; pdftotext a.pdf -")}) {
    const std::string out = inFolder("morris " + command, {{"game", moves + " a3"}}).out;
    EXPECT_THAT(joined(splitAt(out, "")), HasSubstr(reason)) << command;
  }
  EXPECT_THAT(runShell("morris best three --format json --moves b1").out, Not(HasSubstr("why")));
  EXPECT_THAT(runShell("morris best three --why --moves b1").out,
              ContainsRegex("After b2 a1 c1 a3 a2:\n\n 3"));
  EXPECT_EQ(runShell("morris best three --why --format csv").status, 2);
}

TEST(Reasons, AreReplacedWhenAGameIsAnnotatedAgain) {
  const Result result = inFolder(
      "morris annotate five game -o a.pgn; morris annotate five a.pgn -o b.pgn; cmp a.pgn b.pgn && "
      "cat b.pgn",
      {{"game", "b3 d3 b2 {Why: I forgot.} a1 b4xd3 c1 e1 a3"}});
  EXPECT_GE(occurrences(result.out, " replies "), 1);
  EXPECT_EQ(occurrences(result.out, "{Why: I forgot.}"), 1);
}

}  // namespace
}  // namespace morris::test
