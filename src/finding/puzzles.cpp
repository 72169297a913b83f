#include "finding/puzzles.h"

#include <algorithm>
#include <deque>
#include <map>

#include "values/natural_play.h"

namespace morris {
namespace {

using Line = GainSearch::Line;

constexpr std::size_t fewestChoices = 3;
/// With more right ways than this, there is no one thing to find.
constexpr std::size_t mostLines = 60;

constexpr int mostMovesOf(Grade grade) { return 2 + static_cast<int>(grade); }

/// Examines a position in which one move alone keeps the value.
class Setter {
 public:
  Setter(const Oracle& oracle, const Position& position, const BestMoves& best, int mostMoves)
      : oracle_(oracle),
        rules_(oracle.rules()),
        position_(position),
        value_(best.value),
        right_(best.moves.front()),
        mostMoves_(mostMoves) {
    const MoveList moves = legalMoves(rules_, position);
    const auto natural = naturalMoves(rules_, position, moves, clubSkill);
    const int standing = std::ranges::find(natural, right_, &NaturalMove::move)->standing;
    for (const NaturalMove& each : natural) {
      if (each.move == right_) continue;
      wrong_.push_back(each.move);
      if (!tempting_ && each.standing >= standing) tempting_ = each.move;
    }
  }

  std::optional<Puzzle> win() const {
    if (!tempting_) return std::nullopt;
    GainSearch search(rules_, position_, position_.toMove, Gain::man);
    const int moves = 1 + search.distance(after(right_), mostMoves_ - 1).value_or(0);
    const auto gainsToo = [&](Move move) { return search.forces(after(move), moves - 1); };
    if (moves == 1 || std::ranges::any_of(wrong_, gainsToo)) return std::nullopt;

    const Gain gain = value_ == Value::win(2 * moves - 1) ? Gain::game : Gain::man;
    GainSearch aimed(rules_, position_, position_.toMove, gain);
    std::vector<Line> lines = aimed.lines(position_, moves, mostLines + 1);
    if (lines.size() > mostLines) return std::nullopt;
    const auto sound = std::ranges::find_if(lines, [&](const Line& own) { return keepsWin(own); });
    if (sound == lines.end()) return std::nullopt;
    std::iter_swap(lines.begin(), sound);

    Line temptation = {*tempting_};
    if (!endingOf(rules_, after(*tempting_)))
      temptation.push_back(aimed.stoutestReply(after(*tempting_), moves - 1));
    return puzzle(gain, moves, std::move(lines), std::move(temptation));
  }

  std::optional<Puzzle> draw() const {
    // Where a line wins, even a plain threat is overlooked for the sake of one's own.
    const auto counterThreat = std::ranges::find_if(wrong_, [&](Move move) {
      return !rules_.captures() && threatPoints(rules_, after(move)) != 0;
    });
    if (!tempting_ && counterThreat == wrong_.end()) return std::nullopt;
    GainSearch search(rules_, position_, opposite(position_.toMove), Gain::man);
    int moves = 0;
    for (const Move move : wrong_) {
      const auto distance = search.distance(after(move), mostMoves_);
      if (!distance) return std::nullopt;
      moves = std::max(moves, *distance);
    }
    if ((!tempting_ && moves > 1) || search.forces(after(right_), moves)) return std::nullopt;

    const auto losesGame = [&](Move move) {
      return oracle_.ask(after(move)).value() >= Value::win(2 * moves - 1);
    };
    const Gain gain = std::ranges::all_of(wrong_, losesGame) ? Gain::game : Gain::man;
    GainSearch aimed(rules_, position_, opposite(position_.toMove), gain);
    const Move first = tempting_ ? *tempting_ : *counterThreat;
    const int distance = aimed.distance(after(first), moves).value_or(moves);
    Line temptation = aimed.lines(after(first), distance, 1).at(0);
    temptation.insert(temptation.begin(), first);
    return puzzle(gain, moves, {{right_}}, std::move(temptation));
  }

 private:
  Position after(Move move) const { return play(rules_, position_, move); }

  bool keepsWin(const Line& line) const {
    Position position = position_;
    return std::ranges::all_of(line, [&](Move move) {
      position = play(rules_, position, move);
      return position.toMove == position_.toMove || oracle_.ask(position).value().isLoss();
    });
  }

  Idea rightIdea(Gain gain, int moves) const {
    Idea idea = ideaOf(rules_, position_, right_);
    GainSearch search(rules_, position_, position_.toMove, gain);
    if (idea.kind >= Idea::Kind::shutIn && value_.isWin() &&
        !search.forces(turned(after(right_)), moves - 1)) {
      idea.kind = Idea::Kind::zugzwang;
    }
    return idea;
  }

  bool endsInBlockade(const Line& line) const {
    Position last = position_;
    for (const Move move : line) last = play(rules_, last, move);
    return value_.isWin() && leavesNoMove(endingOf(rules_, last));
  }

  Puzzle puzzle(Gain gain, int moves, std::vector<Line> lines, Line temptation) const {
    return {.position = position_,
            .goal = value_.least(),
            .gain = gain,
            .moves = moves,
            .idea = rightIdea(gain, moves),
            .endsInBlockade = endsInBlockade(lines.front()),
            .lines = std::move(lines),
            .temptation = std::move(temptation)};
  }

  const Oracle& oracle_;
  const Rules& rules_;
  Position position_;
  Worth value_;
  Move right_;
  int mostMoves_;
  std::vector<Move> wrong_;       ///< the most natural first
  std::optional<Move> tempting_;  ///< one of those that looks as good as the right one
};

/// The ways in which two puzzles can be alike.
using Traits = std::array<int, 5>;

Traits traitsOf(const Puzzle& puzzle) {
  const Sector sector = Sector::of(puzzle.position);
  return {puzzle.endsInBlockade ? -1 : static_cast<int>(puzzle.idea.kind),
          sector.moverLeft() * (maxMen + 1) + sector.waitingLeft(),
          static_cast<int>(sector.isPlacing()), static_cast<int>(puzzle.goal),
          static_cast<int>(puzzle.grade())};
}

/// Counts how often each trait has occurred.
class Likeness {
 public:
  void add(const Traits& traits) {
    for (std::size_t way = 0; way < traits.size(); ++way) ++counts_[{way, traits.at(way)}];
  }
  int of(const Traits& traits) {
    int sum = 0;
    for (std::size_t way = 0; way < traits.size(); ++way) sum += counts_[{way, traits.at(way)}];
    return sum;
  }

 private:
  std::map<std::pair<std::size_t, int>, int> counts_;
};

}  // namespace

std::optional<Puzzle> puzzleAt(const Oracle& oracle, const Position& position,
                               std::optional<Grade> grade) {
  const Rules& rules = oracle.rules();
  const Inquiry inquiry = oracle.ask(position);
  const Worth value = inquiry.value();
  if (legalMoves(rules, position).size() < fewestChoices || !(value.isWin() || value.isDraw()) ||
      !inquiry.onlyMove().holds) {
    return std::nullopt;
  }
  // The search knows no move limit, so it must end before that could.
  int mostMoves = mostMovesOf(grade.value_or(Grade::hard));
  if (const auto limit = rules.lastLimit()) mostMoves = std::min(mostMoves, *limit / 2);
  const Setter setter(oracle, position, inquiry.best(), mostMoves);
  auto puzzle = value.isWin() ? setter.win() : setter.draw();
  if (puzzle && grade && puzzle->grade() != grade) puzzle.reset();
  return puzzle;
}

std::vector<std::size_t> variedAmong(std::span<const Puzzle> puzzles, std::size_t count) {
  std::map<Traits, std::deque<std::size_t>> kinds;
  Likeness toAll;
  for (std::size_t index = 0; index < puzzles.size(); ++index) {
    kinds[traitsOf(puzzles[index])].push_back(index);
    toAll.add(traitsOf(puzzles[index]));
  }
  Likeness toChosen;
  std::vector<std::size_t> chosen;
  while (chosen.size() < count && !kinds.empty()) {
    const auto next = std::ranges::min_element(kinds, {}, [&](const auto& kind) {
      return std::tuple(toChosen.of(kind.first), toAll.of(kind.first), kind.second.front());
    });
    chosen.push_back(next->second.front());
    toChosen.add(next->first);
    next->second.pop_front();
    if (next->second.empty()) kinds.erase(next);
  }
  return chosen;
}

}  // namespace morris
