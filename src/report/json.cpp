#include "report/json.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "base/version.h"
#include "game/names.h"
#include "report/reasons.h"

namespace morris {
namespace {

Json trapJson(const Rules& rules, const Trap& trap) {
  Json json = {{"replies", trap.replies}, {"losing_replies", trap.losingReplies}};
  if (trap.undecidedReplies > 0) json["undecided_replies"] = trap.undecidedReplies;
  if (!rules.captures()) return json;
  json["estimate"] = {{"risk", static_cast<double>(trap.risk) / Trap::wholeRisk},
                      {"trap", trap.reply ? Json(moveName(rules.board, *trap.reply)) : Json()},
                      {"trap_plies", orNull(trap.replyValue.plies())}};
  if (trap.replyValue.mayTakeLonger()) json["estimate"]["may_take_longer"] = true;
  return json;
}

}  // namespace

Json citationJson(const Rules& rules) {
  return {
      {"rules", rules.label()}, {"fingerprint", fingerprint(rules)}, {"version", programVersion()}};
}

Json positionJson(const Board& board, const Position& position) {
  Json json = {{"white", namesOf(board, position.men(Colour::white))},
               {"black", namesOf(board, position.men(Colour::black))},
               {"white_in_hand", position.hand(Colour::white)},
               {"black_in_hand", position.hand(Colour::black)},
               {"to_move", colourName(position.toMove)}};
  for (const Colour side : bothColours) {
    if (const Ban ban = position.ban(side))
      json[fmt::format("{}_barred", colourName(side))] = banName(board, ban);
  }
  return json;
}

Json valueJson(Worth value) {
  Json json = {{"value", value.isDecided() ? Json(outcomeCell(value)) : Json()},
               {"plies", orNull(value.plies())}};
  if (value.mayTakeLonger()) json["may_take_longer"] = true;
  if (!value.isDecided()) json.update({{"undecided", outcomeText(value)}, {"exact", false}});
  return json;
}

Json answerJson(const Board& board, const Turn& turn, const BestMoves& best) {
  Json json = positionJson(board, turn.shown());
  json.update(valueJson(best.value));
  json["best"] = namesOf(board, turn.rests(best.moves));
  return json;
}

Json moveValuesJson(const Board& board, std::vector<ValuedMove> moves, const Turn& turn) {
  std::ranges::sort(moves, [](const ValuedMove& one, const ValuedMove& other) {
    return std::pair(other.value, one.move) < std::pair(one.value, other.move);
  });
  Json list = Json::array();
  for (const ValuedMove& valued : moves) {
    list.emplace_back(Json{{"move", moveName(board, turn.rest(valued.move))}})
        .update(valueJson(valued.value));
  }
  return list;
}

Json moveFactsJson(const Rules& rules, const ValuedMove& ranked) {
  Json json = valueJson(ranked.value);
  if (ranked.value.isDraw()) json.update(trapJson(rules, ranked.trap));
  if (ranked.stretch) json["plies_to_capture"] = *ranked.stretch;
  if (ranked.value != ranked.tableValue) json["without_history"] = valueJson(ranked.tableValue);
  return json;
}

Json endingJson(const Rules& rules, const Position& position, std::optional<Ending> ending) {
  return ending ? Json(endingText(rules, position, *ending)) : Json();
}

Json whyJson(const Rules& rules, const Refutation& refutation) {
  return {{"text", reasonText(rules, refutation)},
          {"line", namesOf(rules.board, refutation.line)},
          {"moment", refutation.toMoment().size()}};
}

std::string cellOf(const Json& member) {
  if (member.is_null()) return "";
  if (member.is_array()) return joined(member.get<std::vector<std::string>>());
  return member.is_string() ? member.get<std::string>() : member.dump();
}

TextRows rowsOf(const Json& records) {
  TextRows rows = {mapped(records.at(0).items(), [](const auto& item) { return item.key(); })};
  for (const Json& record : records) rows.push_back(mapped(record, cellOf));
  return rows;
}

std::string jsonText(const Json& json, int indent) {
  std::string text = json.dump(indent, ' ', false, Json::error_handler_t::replace);
  // JSON lets U+0080 to U+009F stand as they are, but a terminal would obey them.
  if (text.find('\xc2') == std::string::npos || printable(text, "\n") == text) return text;
  return json.dump(indent, ' ', true, Json::error_handler_t::replace);
}

std::string jsonUpToList(Json head, const std::string& name) {
  head[name] = Json::array();
  const std::string whole = jsonText(head, -1);
  return whole.substr(0, whole.rfind(']'));
}

}  // namespace morris
