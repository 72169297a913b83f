#pragma once

#include <climits>
#include <functional>
#include <vector>

#include "base/threads.h"
#include "solve/reach.h"
#include "solve/sector/bans/ban_table.h"
#include "solve/sector/layout/distances.h"

namespace morris {

/// How the distances of a sector's positions with a ban lie in a row of words. First comes a byte
/// for each position in which only the mover has one, and then for each in which only the waiting
/// side has. Few have both. Each of those that is reached has a word of its own, in rising order.
struct BarredShape {
  using Word = std::uint64_t;

  BarredShape(const BanLayout& itsBans, Sector sector)
      : bans(itsBans), mover(bans.ofMover(sector)), waiting(bans.ofWaiting(sector)) {}

  /// `place` is that of the position without the mover's ban.
  static Word wordOf(std::size_t place, Ban moverBan, Score score) {
    return Word{place} << 24 | Word{moverBan.from} << 16 | Word{moverBan.to} << 8 | score;
  }
  static std::size_t placeIn(Word word) { return word >> 24; }
  static Ban banIn(Word word) {
    return {static_cast<Point>(word >> 16), static_cast<Point>(word >> 8)};
  }

  std::size_t wordsOfBytes() const { return (mover.size() + waiting.size()) / sizeof(Word) + 1; }
  /// The score of a position with a ban, among so many words.
  Score find(const Position& position, std::size_t words,
             const std::function<Word(std::size_t)>& wordAt) const;

  const BanLayout& bans;
  const BanShape mover;
  const BanShape waiting;
};

/// How far from the start the positions with a ban are, in a sector with one side to move.
class BarredDistances : public Reach {
 public:
  using Word = BarredShape::Word;

  /// One of them that is reached, in the solver's numbering.
  struct Entry {
    const BanBlock& block;
    Position position;
    std::size_t place;  ///< in the table of its block
    Score score;
  };

  /// None is reached yet.
  BarredDistances(const BanLayout& bans, TableKey itsKey)
      : key(itsKey), shape(bans, key.sector), words(shape.wordsOfBytes()) {}

  bool contains(const Position& position) const override { return isReached(scoreAt(position)); }

  std::span<std::uint8_t> bytes() {
    return {reinterpret_cast<std::uint8_t*>(words.data()), words.size() * sizeof(Word)};
  }
  std::span<const std::uint8_t> bytes() const { return {scores(), words.size() * sizeof(Word)}; }
  // These two last until more words are added.
  BanTable<Score> ofMover() { return {shape.mover, bytes().data()}; }
  BanTable<Score> ofWaiting() { return {shape.waiting, bytes().data() + shape.mover.size()}; }

  void addWithBoth(std::span<const Word> more);
  /// Also reaches what the other does. It is of the same sector.
  void add(const BarredDistances& other);
  /// Keeps only what is reached, which compresses far better.
  void forgetDistances();

  /// The lowest `rank` of any entry, with a position that has it, in the board's numbering.
  template <class Rank>
  std::optional<std::pair<int, Position>> firstBy(const Threads& threads, Rank rank) const {
    struct alignas(cacheLine) Found {
      std::pair<int, Position> first = {INT_MAX, {}};
    };
    std::vector<Found> byThread(Threads::count());
    forEach(threads, [&](const Entry& entry, int thread) {
      auto& first = byThread[thread].first;
      if (const int its = rank(entry); its <= first.first)
        first = std::min(first, {its, entry.position});
    });
    const auto [lowest, position] = std::ranges::min(byThread, {}, &Found::first).first;
    if (lowest == INT_MAX) return std::nullopt;
    return std::pair(lowest, position.image(split().toPoints));
  }

  /// Visits the positions in which only the mover has a ban, if it is that of the block.
  template <class Visit>
  void forEachOfMover(const BanBlock& block, Visit visit) const {
    std::size_t place = shape.mover.startOf(block);
    forEachSubset(block.free, key.sector.waiting, [&](PointSet waiting) {
      Position position = key.sector.position(block.men, waiting, key.side);
      position.moverBan = block.step;
      if (isReached(scores()[place])) visit(Entry{block, position, place, scores()[place]});
      ++place;
    });
  }

  /// The same for the waiting side's ban, with or without one of the mover's.
  template <class Visit>
  void forEachOfWaiting(const BanBlock& block, Visit visit) const {
    const Score* bytes = scores() + shape.mover.size();
    std::size_t place = shape.waiting.startOf(block);
    const std::span<const Word> both = withBoth();
    auto next = std::ranges::lower_bound(both, place, {}, BarredShape::placeIn);
    forEachSubset(block.free, key.sector.mover, [&](PointSet mover) {
      Position position = key.sector.position(mover, block.men, key.side);
      position.waitingBan = block.step;
      if (isReached(bytes[place])) visit(Entry{block, position, place, bytes[place]});
      for (; next != both.end() && BarredShape::placeIn(*next) == place; ++next) {
        position.moverBan = BarredShape::banIn(*next);
        visit(Entry{block, position, place, static_cast<Score>(*next)});
      }
      ++place;
    });
  }

  /// Calls `visit(entry, thread)` for all.
  template <class Visit>
  void forEach(const Threads& threads, Visit visit) const {
    const std::vector<BanBlock>& ofMover = shape.mover.blocks->all();
    const std::vector<BanBlock>& ofWaiting = shape.waiting.blocks->all();
    threads.forEach(ofMover.size() + ofWaiting.size(), [&](std::size_t item, int thread) {
      const auto visitOne = [&](const Entry& entry) { visit(entry, thread); };
      item < ofMover.size() ? forEachOfMover(ofMover[item], visitOne)
                            : forEachOfWaiting(ofWaiting[item - ofMover.size()], visitOne);
    });
  }

  const TableKey key;
  const BarredShape shape;
  std::vector<Word> words;

 private:
  const SplitBoard& split() const { return shape.bans.layout.board; }
  const Score* scores() const { return reinterpret_cast<const Score*>(words.data()); }
  std::span<const Word> withBoth() const { return std::span(words).subspan(shape.wordsOfBytes()); }
  Score scoreAt(const Position& position) const {
    return shape.find(position, words.size(), [this](std::size_t at) { return words[at]; });
  }
};

}  // namespace morris
