#include "notation/sanmill_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/text.h"
#include "notation/rings.h"
#include "notation/rule_file.h"

namespace morris {
namespace {

using Kind = SettingsComparison::Kind;

/// For rules that no value of an option describes.
constexpr int unlike = -1;
constexpr int longestLimit = 1'000'000;

struct RuleOption {
  std::string name;
  int most = 1;  ///< 1 for yes or no
  /// Its value under some rules. Most of Sanmill's rules have no key here, and are always off.
  std::function<int(const Rules&)> of = [](const Rules& /*any*/) { return 0; };
  /// The key of a rule file that says the same, and its word for each value. Any other value is
  /// its own word.
  std::string key;
  std::map<int, std::string> words;
  std::function<bool(const Rules&, int)> bears = [](const Rules& /*any*/, int) { return true; };
  Kind kind = Kind::otherGame;
  bool isRetired = false;  ///< only older versions have it
};

int stalemateAction(const Rules& rules) {
  return std::array{0, 4, 1}.at(static_cast<std::size_t>(rules.whenBlocked()));
}

/// Those that decide whether others bear on the game come first.
const std::vector<RuleOption>& ruleOptions() {
  using R = const Rules&;
  constexpr auto captures = [](R r, int /*value*/) { return r.captures(); };
  constexpr auto canFill = [](R r, int /*value*/) {
    return r.men + r.menOf(Colour::black) >= r.board.size();
  };
  static const std::vector<RuleOption> options = {
      {.name = "PiecesCount",
       .most = maxMen,
       .of = [](R r) { return r.men == r.menOf(Colour::black) ? r.men : unlike; },
       .key = "men"},
      {.name = "HasDiagonalLines",
       .of = [](R r) { return hasDiagonals(r.board); },
       .key = "board",
       .words = {{0, "nine"}, {1, "twelve"}}},
      {.name = "MayFly", .of = [](R r) { return r.movesAnywhere(fewestMen); }, .key = "flying"},
      {.name = "FlyPieceCount",
       .most = maxMen,
       .of = [](R /*any*/) { return fewestMen; },
       .bears = [](R r, int /*value*/) { return r.flying; }},
      {.name = "PiecesAtLeastCount",
       .most = maxMen,
       .of = [](R /*any*/) { return fewestMen; },
       .bears = captures},
      {.name = "MayMoveInPlacingPhase", .of = &Rules::placeOrMove, .key = "place_or_move"},
      {.name = "MayRemoveMultiple",
       .of = [](R r) { return r.mostTaken() > 1; },
       .key = "double_mill",
       .words = {{0, "takes_one"}, {1, "takes_two"}},
       .bears = captures},
      {.name = "MayRemoveFromMillsAlways",
       .of =
           [](R r) {
             if (r.millsProtect == Protection::never) return 1;
             return r.millsProtect == Protection::ifOthersAreNot ? 0 : unlike;
           },
       .key = "mills_protect",
       .words = {{0, "true"}, {1, "false"}},
       .bears = captures},
      {.name = "StalemateAction",
       .most = 5,
       .of = stalemateAction,
       .key = "blocked",
       .words = {{0, "loses"}, {1, "passes"}, {4, "draws"}}},
      {.name = "IsLoseButNotChangeSideWhenNoWay",
       .of = [](R r) { return r.blockedDraws() && !r.passes() ? unlike : int{!r.passes()}; },
       .key = "blocked",
       .words = {{0, "passes"}, {1, "loses"}},
       .isRetired = true},
      {.name = "BoardFullAction",
       .most = 4,
       .of = [](R r) { return r.fullBoardDraws() ? 4 : 0; },
       .key = "full_board",
       .words = {{0, "loses"}, {4, "draws"}},
       .bears = canFill},
      {.name = "IsWhiteLoseButNotDrawWhenBoardFull",
       .of = [](R r) { return !r.fullBoardDraws(); },
       .key = "full_board",
       .words = {{0, "draws"}, {1, "loses"}},
       .bears = canFill,
       .isRetired = true},
      {.name = "StopPlacingWhenTwoEmptySquares", .bears = canFill},
      {.name = "MillFormationActionInPlacingPhase", .most = 5},
      {.name = "HasBannedLocations", .isRetired = true},
      {.name = "MayOnlyRemoveUnplacedPieceInPlacingPhase", .isRetired = true},
      {.name = "IsDefenderMoveFirst"},
      {.name = "RestrictRepeatedMillsFormation",
       .of = &Rules::hasBans,
       .key = "mill_to_mill",
       .words = {{0, "free"}, {1, "no_return"}}},
      {.name = "OneTimeUseMill"},
      {.name = "CustodianCaptureEnabled"},
      {.name = "InterventionCaptureEnabled"},
      {.name = "LeapCaptureEnabled"},
      {.name = "ThreefoldRepetitionRule",
       .of = [](R r) { return r.repetitions.value_or(3) == 3 ? int{r.repetitions == 3} : unlike; },
       .key = "repetitions",
       .words = {{0, "none"}, {1, "3"}},
       .kind = Kind::drawRule},
      {.name = "NMoveRule",
       .most = longestLimit,
       .of = [](R r) { return r.moveLimit.value_or(0); },
       .key = "move_limit",
       .words = {{0, "none"}},
       .kind = Kind::drawRule},
      // A limit for when a side has three men. Sanmill applies it only if it is the shorter.
      {.name = "EndgameNMoveRule",
       .most = longestLimit,
       .of = [](R r) { return r.limitWith(fewestMen).value_or(0); },
       .key = "endgame_limit",
       .words = {{0, "none"}},
       .bears =
           [](R r, int value) {
             const bool applies = value > 0 && value < r.moveLimit.value_or(0);
             return (applies ? value : r.moveLimit) != r.limitWith(fewestMen);
           },
       .kind = Kind::drawRule}};
  return options;
}

std::string keyOf(const RuleOption& option) { return lettersOf(option.name); }

/// None if no rule file can say so.
std::optional<Rules> changed(const Rules& rules, const RuleOption& option, int value) {
  if (option.key.empty()) return std::nullopt;
  const std::string own = option.most == 1 ? fmt::to_string(value == 1) : fmt::to_string(value);
  const std::string word = option.words.contains(value) ? option.words.at(value) : own;
  try {
    const Rules result = changeRules(rules, {parseSetting(option.key + "=" + word)});
    const bool isMet = option.of(result) == value ||
                       (option.kind == Kind::drawRule && !option.bears(result, value));
    return isMet ? std::optional(result) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<SanmillSetting> inCommand(std::string_view text) {
  const std::vector<std::string> words = splitWords(text);
  if (words.size() < 3 || lowercase(words[1]) != "name") return std::nullopt;
  const auto keyword = std::ranges::find(words, "value", lowercase);
  return SanmillSetting{.name = joined({words.begin() + 2, keyword}),
                        .value = keyword == words.end() ? "" : joined({keyword + 1, words.end()})};
}

}  // namespace

std::optional<SanmillSetting> SanmillSetting::in(std::string_view text) {
  constexpr std::size_t longestName = 100;
  text = trim(text);
  if (lowercase(text.substr(0, 9)) == "setoption") return inCommand(text);
  const std::size_t equals = text.substr(0, longestName).find('=');
  const std::string_view name = trim(text.substr(0, equals));
  // One word, and longer than the name of a point.
  if (equals == std::string_view::npos || name.size() < 4 || isDigit(name[0]) || isDigit(name[1]) ||
      lettersOf(name).size() != name.size()) {
    return std::nullopt;
  }
  return SanmillSetting{.name = std::string(name),
                        .value = std::string(trim(text.substr(equals + 1)))};
}

std::string SanmillSetting::key() const {
  const std::string letters = lettersOf(name);
  return letters == "piececount" ? "piecescount" : letters;
}

bool SanmillSetting::isRule() const { return std::ranges::count(ruleOptions(), key(), keyOf) > 0; }

bool SanmillSetting::isKnown() const {
  // The starts of their names. The last three only refine a capture that is enabled.
  static const std::vector<std::string> others = splitWords(
      "aiislazy algorithm clearhash considermobility depthextension developermode "
      "drawonhumanexperience focusonblockingpaths hash idsenabled maxquiescencedepth moveoverhead "
      "movetime multipv nodestime patch perfectdatabase ponder searchshuffleseed shuffling "
      "skilllevel slowmover strict threads trappath uselazysmp useperfectdatabase "
      "custodiancapture interventioncapture leapcapture");
  const std::string own = key();
  return isRule() || std::ranges::any_of(
                         others, [&](const std::string& start) { return own.starts_with(start); });
}

std::optional<int> SanmillSetting::number() const {
  const std::string word = lowercase(value);
  if (word == "true" || word == "yes" || word == "on") return 1;
  if (word == "false" || word == "no" || word == "off") return 0;
  const std::int64_t count = parseInteger(word).value_or(-1);
  return count >= 0 && count <= longestLimit ? std::optional<int>(count) : std::nullopt;
}

std::string SanmillSetting::text() const {
  return fmt::format("{} = {}", printable(name), number() ? value : quote(value));
}

SettingsComparison compareSettings(std::span<const SanmillSetting> settings, const Rules& used) {
  std::map<std::string, SanmillSetting> latest;
  for (const SanmillSetting& setting : settings) latest[setting.key()] = setting;
  SettingsComparison result;
  Rules rules = used;
  bool isWritable = true;
  for (const RuleOption& option : ruleOptions()) {
    const auto given = latest.find(keyOf(option));
    if (given == latest.end()) continue;
    const auto value = given->second.number();
    if (value && (*value == option.of(rules) || !option.bears(rules, *value))) continue;
    const auto next = value ? changed(rules, option, *value) : std::nullopt;
    result.differences.push_back({given->second, next ? option.kind : Kind::otherGame});
    isWritable = isWritable && next;
    if (next) rules = *next;
  }
  if (isWritable) result.rules = rules;
  return result;
}

std::vector<std::string> ruleOptionLines(const Rules& rules) {
  std::vector<std::string> lines;
  for (const RuleOption& option : ruleOptions()) {
    // A program may send every default back, which must not contradict the game.
    const int value = option.of(rules);
    if (option.isRetired || value == unlike) continue;
    lines.push_back(
        option.most == 1
            ? fmt::format("option name {} type check default {}", option.name, value == 1)
            : fmt::format("option name {} type spin default {} min 0 max {}", option.name, value,
                          option.most));
  }
  return lines;
}

}  // namespace morris
