#include "web/routes/refusals.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/names.h"
#include "notation/refusal_text.h"

namespace morris {
namespace {

class Refuser {
 public:
  explicit Refuser(const Situation& situation)
      : game_(situation.game),
        rules_(game_.rules()),
        shown_(situation.shown()),
        legal_(game_.legalMoves()) {}

  Refusals all() {
    const bool owes = game_.turn().owesCapture();
    for (const Point point : PointsOf(rules_.board.points())) {
      add("press", point, owes ? whyNotTake(point) : whyNotPress(point));
      if (!owes) add("step", point, whyNotStep(point));
    }
    if (const Ban ban = shown_.moverBan; ban && !owes) {
      refusals_["step " + banName(rules_.board, ban)] = whyNot(Move::barredBy(ban));
    }
    return refusals_;
  }

 private:
  void add(const std::string& action, Point point, const std::string& reason) {
    if (reason.empty()) return;
    std::string key = action + (contains(shown_.mover, point) ? " own" : " other");
    if (!contains(shown_.occupied(), point)) key = action + " empty";
    if (refusals_.try_emplace(key, reason).first->second != reason) {
      refusals_[key + " " + rules_.board.name(point)] = reason;
    }
  }

  bool isBegun(Move step) const {
    return std::ranges::count(legal_, step, &Move::takingNothing) > 0;
  }
  std::string whyNot(Move move) const {
    return whyIllegal(game_, move, {{move.from, "{from}"}, {move.to, "{to}"}});
  }

  std::string whyNotTake(Point point) const {
    if (contains(removableMen(rules_, shown_), point)) return "";
    if (!contains(shown_.waiting, point)) {
      return fmt::format("the mill takes one of {}'s men", playerName(opposite(shown_.toMove)));
    }
    return whyIllegal(game_, game_.turn().whole(Move::pass().taking(point)), {{point, "{to}"}});
  }

  std::string whyNotPress(Point point) const {
    const std::string_view player = playerName(shown_.toMove);
    if (isBegun(Move::place(point)) || std::ranges::count(legal_, point, &Move::from) > 0)
      return "";
    if (legal_.empty()) return "the game is over";
    if (legal_.front().isPass()) return fmt::format("{} has no move, and must pass", player);
    if (const Ban ban = shown_.moverBan; ban.from == point)
      return whyIllegal(game_, Move::barredBy(ban));
    if (contains(shown_.mover, point) && rules_.moving != Moving::none) {
      return rules_.mayStep(shown_.moverHand) ? "the man on {to} has no move"
                                              : whyNot(Move::step(point, point));
    }
    if (shown_.isPlacing()) return whyNot(Move::place(point));
    if (contains(shown_.waiting, point))
      return fmt::format("the man on {{to}} is not {}'s", player);
    return fmt::format("{} has no man left to place, so pick one up first", player);
  }

  std::string whyNotStep(Point point) const {
    for (const Move move : legal_) {
      const Move step = Move::step(move.from, point);
      if (move.isStep() && move.from != point && !isBegun(step) &&
          shown_.moverBan != Ban{move.from, point})
        return whyNot(step);
    }
    return "";
  }

  const Game& game_;
  const Rules& rules_;
  Position shown_;
  std::vector<Move> legal_;
  Refusals refusals_;
};

}  // namespace

Refusals refusalsIn(const Situation& situation) { return Refuser(situation).all(); }

}  // namespace morris
