#include "packing/training.h"

#include <algorithm>
#include <random>

namespace morris {
namespace {

/// Each unit takes a byte of the file for each clue, which a small table could not earn back.
std::size_t unitsFor(std::uint64_t entries, std::size_t clues) {
  const std::uint64_t entriesForClue = entries / clues;
  if (entriesForClue < 16) return 0;
  std::size_t units = 2;
  while (units < Model::mostUnits && 32 * units * units < entriesForClue) ++units;
  return units;
}

/// Stochastic gradient descent. The weights are kept with more digits than the model has, and the
/// errors are those of the model itself, so that it learns to make up for its rounding.
class Learner {
 public:
  Learner(std::size_t clues, std::size_t units, std::mt19937_64& random)
      : model_(clues, units), fine_(model_.rows()), random_(random) {
    for (std::size_t row = 0; row < model_.biasRow(); ++row) {
      const int spread = row < clues ? 3 : 16;
      Change first{};
      for (int& weight : std::span(first).first(units))
        weight = static_cast<int>(random() % (2 * spread * one)) - spread * one;
      add(row, first);
    }
  }

  /// `pace` is at most `fullPace`.
  void learn(std::span<const Clue> clues, Rating rating, RatingScale scale, int pace) {
    const Model::Units activity =
        model_.activity([clues](auto visit) { std::ranges::for_each(clues, visit); });
    Change ofClues{};
    bool hasLearnt = false;
    askQueries(rating, scale, [&](Query query, bool answer) {
      const int error =
          (answer ? int{certain} : 0) - static_cast<int>(model_.chanceOf(query, activity));
      const int step = worthLearning(error) * pace / (rateDivisor * fullPace);
      if (step == 0) return answer;
      hasLearnt = true;
      Change ofQuery{};
      Change ofBias{};
      const Model::Units& weights = model_.row(model_.rowOf(query));
      for (std::size_t unit = 0; unit < Model::mostUnits; ++unit) {
        ofClues[unit] += activity[unit] > 0 ? step * weights[unit] : 0;
        ofQuery[unit] = step * activity[unit] / 8;
      }
      ofBias[static_cast<std::size_t>(query)] = step * 8;
      add(model_.rowOf(query), ofQuery);
      add(model_.biasRow(), ofBias);
      return answer;
    });
    for (const Clue clue : hasLearnt ? clues : clues.first(0)) add(clue, ofClues);
  }

  Model finish() && { return std::move(model_); }

  static constexpr int fullPace = 1024;

 private:
  using Change = std::array<int, Model::mostUnits>;
  /// Unsigned, so that a weight that runs away wraps round. Any weights make a sound file.
  using Fine = std::array<std::uint32_t, Model::mostUnits>;

  static constexpr int one = 1 << 16;
  static constexpr int rateDivisor = 50;

  /// Most errors are small. Those are passed over, but now and then one counts for them all.
  int worthLearning(int error) {
    constexpr int small = 2048;
    if (std::abs(error) >= small) return error;
    if (static_cast<int>(random_() % small) >= std::abs(error)) return 0;
    return error > 0 ? small : -small;
  }

  void add(std::size_t row, Change change) {
    Fine& fine = fine_[row];
    Model::Units& weights = model_.row(row);
    for (std::size_t unit = 0; unit < Model::mostUnits; ++unit) {
      fine[unit] += change[unit];
      const auto rounded = static_cast<std::int16_t>((fine[unit] + one / 2) / one);
      weights[unit] = std::min<std::int16_t>(std::max<std::int16_t>(rounded, -127), 127);
    }
  }

  Model model_;
  std::vector<Fine> fine_;
  std::mt19937_64& random_;
};

/// Entries of many blocks, to be learnt in a random order.
struct Lessons {
  struct Lesson {
    std::uint32_t start;
    std::uint32_t count;
    Rating rating;
  };

  void add(BlockWalk& walk, Rating rating) {
    const auto start = static_cast<std::uint32_t>(clues.size());
    walk.forEachClue([this](int clue) { clues.push_back(static_cast<Clue>(clue)); });
    all.push_back({start, static_cast<std::uint32_t>(clues.size()) - start, rating});
  }

  /// std::shuffle() differs between libraries.
  void shuffle(std::mt19937_64& random) {
    for (std::size_t left = all.size(); left > 1; --left)
      std::swap(all[left - 1], all[random() % left]);
  }

  std::vector<Lesson> all;
  std::vector<Clue> clues;
};

}  // namespace

Model trainModel(const TableRatings& ratings, const BoardClues& clues, const TableCut& cut,
                 std::span<const PointSet> movers, const Threads& threads) {
  constexpr std::uint64_t lessonsAtOnce = 200'000;
  const std::uint64_t entries = movers.size() * std::uint64_t{cut.entries};
  const std::uint64_t planned =
      std::max(entries / 32, std::min<std::uint64_t>(4 * entries, 600'000));
  // Neighbours teach much the same, but each block that is visited must be walked whole.
  const std::uint64_t stride = std::clamp<std::uint64_t>(entries / planned, 1, 12);
  const std::uint64_t visits = std::max<std::uint64_t>(planned * stride / cut.length, 1);

  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): the same file each time
  Learner learner(clues.count(), unitsFor(entries, clues.count()), random);
  const RatingScale scale(ratings.rules(), cut.sector);
  for (std::uint64_t visit = 0; visit < visits;) {
    const std::uint64_t firstVisit = visit;
    Lessons lessons;
    for (; visit < visits && lessons.all.size() < lessonsAtOnce; ++visit) {
      threads.stopIfAsked();
      const std::size_t block = random() % (movers.size() * cut.parts);
      const PointSet mover = movers[block / cut.parts];
      const std::vector<Rating> truth = ratings.ofBlock(cut, mover, block);
      BlockWalk walk(clues, cut, mover, block);
      std::uint64_t toSkip = random() % stride;
      walk.forEach(scale, [&](std::uint32_t entry) {
        if (toSkip-- == 0) {
          lessons.add(walk, truth[entry]);
          toSkip = random() % (2 * stride - 1);
        }
        return truth[entry];
      });
    }
    lessons.shuffle(random);
    // The pace falls to nothing by the end.
    const std::uint64_t count = lessons.all.size();
    for (std::uint64_t done = 0; const auto [start, length, rating] : lessons.all) {
      const std::uint64_t left = (visits - firstVisit) * count - (visit - firstVisit) * done++;
      const auto pace = static_cast<int>(Learner::fullPace * left / (visits * count));
      learner.learn(std::span(lessons.clues).subspan(start, length), rating, scale, pace);
    }
  }
  return std::move(learner).finish();
}

}  // namespace morris
