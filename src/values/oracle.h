#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "base/threads.h"
#include "values/inquiry.h"
#include "values/table_values.h"

namespace morris {

/// The most positions that a search may look at in a game too large to list, unless told otherwise.
inline constexpr std::size_t defaultSearchLimit = 200'000;

/// What an oracle may draw on.
struct Means {
  OpenTables open;
  std::size_t searchLimit = defaultSearchLimit;
};

/// The one way to ask for a value: it gives it under the rules as they are written, for the clock
/// and the history of the question. Copies share all that they have opened and worked out, and are
/// safe for many threads.
class Oracle {
 public:
  /// Opens nothing until it is needed, which may then throw MissingDatabase. If only the tables
  /// for the move limit are missing, the values that depend on them are undecided.
  Oracle(const Rules& rules, Means means, std::shared_ptr<TableValues::Memory> memory = nullptr);

  /// A copy with the game's database open, so that a missing one is reported now.
  Oracle opened() const;
  /// A copy that reads this database of the same game, as one with a larger cache.
  Oracle reading(const Database& database) const;

  /// The oracle must outlive the result.
  Inquiry ask(Question question) const& { return {*this, std::move(question)}; }
  Inquiry ask(const Position& position, int clock = 0) const& {
    return ask({rules(), position, clock});
  }
  /// Throws the reason, with its remedy, if there is a doubt.
  void require(Doubt doubt) const;
  /// Whether some values will be undecided for want of the tables for the move limit.
  bool lacksLimitTables() const { return needsLimitTables(rules()) && stretches() == nullptr; }

  const Rules& rules() const { return tables_->rules(); }
  bool isListable() const { return tables_->isListable(); }
  std::size_t searchLimit() const;

  // For counts, checks and searches of whole tables.
  const TableValues& tables() const { return *tables_; }
  /// Null if the game needs none, or they are missing.
  const TableStretches* stretches() const;

  /// Once its `stop` is set, questions to this copy throw Interrupted.
  Threads threads;

 private:
  struct Shared;

  std::shared_ptr<const TableValues> tables_;
  std::shared_ptr<Shared> shared_;
};

/// Keeps one oracle for each set of rules, with one memory for all that share their tables.
class Oracles {
 public:
  explicit Oracles(Means means) : means_(std::move(means)) {}

  const Oracle& of(const Rules& rules);
  /// Another set, which starts with nothing and takes its memory with it.
  Oracles apart() const { return Oracles(means_); }
  /// The user's files that all those rules were read from.
  std::vector<std::string> files() const;

 private:
  Means means_;
  std::map<std::string, std::shared_ptr<TableValues::Memory>> memories_;
  std::map<std::string, Oracle> oracles_;
};

}  // namespace morris
