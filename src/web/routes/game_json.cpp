#include "web/routes/game_json.h"

#include "base/shell.h"
#include "base/text.h"
#include "game/names.h"
#include "game/rule_keys.h"
#include "notation/given_position.h"
#include "notation/rings.h"
#include "notation/stated_rules.h"
#include "report/puzzle_text.h"

namespace morris {

Json gameJson(const Rules& rules) {
  const Board& board = rules.board;
  Json json = citationJson(rules);
  json["title"] = rules.title;
  json["is_changed"] = !rules.changes.empty();
  json["arguments"] = shellLine(rules.arguments());
  json["how_to_play"] = howToPlay(rules);
  json["men"] = {{"white", rules.menOf(Colour::white)}, {"black", rules.menOf(Colour::black)}};
  json["start"] = positionJson(board, Position::start(rules));
  json["captures"] = rules.captures();
  json["has_fen"] = hasRings(board);
  json["variant"] = orNull(sanmillVariantOf(rules));
  json["repetitions"] = orNull(rules.repetitions);
  json["move_limit"] = orNull(rules.firstLimit());
  json["endgame_limit"] = orNull(rules.lastLimit());
  json["has_bans"] = rules.hasBans();
  for (const Point point : PointsOf(board.points())) {
    const Place place = board.place(point);
    json["points"].push_back(
        {{"name", place.name()}, {"column", place.column}, {"row", place.row}});
  }
  const auto ends = [&](Board::Join join) {
    return Json::array({board.name(join[0]), board.name(join[1])});
  };
  json["joins"] = mapped(board.joins(), ends);
  json["links"] = mapped(board.links(), ends);
  return json;
}

Json moveJson(const Board& board, Move move) {
  const auto nameOf = [&](Point point) {
    return point == noPoint ? Json() : Json(board.name(point));
  };
  const bool onlyTakes = move.to == noPoint && move.isCapture();
  return {{"move", moveName(board, move)},
          {"stem", onlyTakes ? "" : moveName(board, move.takingNothing())},
          {"from", nameOf(move.from)},
          {"to", nameOf(move.to)},
          {"taken", namesOf(board, move.victims())}};
}

Json taskJson(const Rules& rules, const Puzzle& puzzle) {
  return {{"text", taskText(puzzle)},
          {"stake", stakeText(puzzle)},
          {"failure", failureText(puzzle)},
          {"answer", answerText(rules, puzzle)},
          {"lines",
           mapped(puzzle.lines, [&](const auto& line) { return namesOf(rules.board, line); })}};
}

Json startJson(const Rules& rules, const Position& position) {
  return objectOf(startFields({.game = Game(rules, position)}));
}

}  // namespace morris
