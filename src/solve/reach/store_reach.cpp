#include <tbb/task_arena.h>

#include <mutex>

#include "base/text.h"
#include "game/moves.h"
#include "solve/folder_lock.h"
#include "solve/reach/reach_file.h"
#include "solve/sector/running/job_runner.h"
#include "store/table_folder.h"
#include "system/machine.h"
#include "tables/database.h"

namespace morris {
namespace {

/// Of the time; the rest goes into working out the values again, and counting.
constexpr double shareOfForwardPass = 0.65;

class ReachStorer {
 public:
  ReachStorer(const Rules& rules, const std::filesystem::path& folder, const SolveOptions& options)
      : rules_(rules), folder_(folder), options_(options) {}

  ReachCounts run() {
    file_.verify(threads_);
    const std::vector<ForwardJob> jobs = jobsLeft();
    if (!jobs.empty() || !file_.uncounted().empty()) {
      requireMemory("finding the reachable positions of " + printable(rules_.label()),
                    work_.cost().memory);
      tbb::task_arena(work_.threads()).execute([&] {
        const double share = jobs.empty() ? 0 : shareOfForwardPass;
        if (!jobs.empty()) runForward(work_, jobs, file_, reporting(0, share));
        removeByExtension(folder_, distancesExtension);
        count(reporting(share, 1));
      });
    }
    return summary();
  }

 private:
  SolveOptions reporting(double from, double to) const {
    SolveOptions part = options_;
    if (options_.onProgress)
      part.onProgress = [this, from, to](double done) {
        options_.onProgress(from + done * (to - from));
      };
    return part;
  }

  /// With those that must be done again, since what they passed on is gone.
  std::vector<ForwardJob> jobsLeft() const {
    std::vector<ForwardJob> all = scheduleForward(rules_);
    std::ranges::reverse(all);
    std::set<TableKey> wanted;
    const auto isOwed = [&](TableKey key) {
      const Sector passedOn = key.turned().sector;
      return !file_.has(key) ||
             (wanted.contains(key.turned()) &&
              !file_.hasSaved(
                  key.turned(),
                  Shape(work_.board, work_.lanes, passedOn.mover, passedOn.waiting).bytes()));
    };
    std::vector<ForwardJob> left;
    for (const ForwardJob& job : all) {
      if (std::ranges::none_of(job.outputs, isOwed)) continue;
      wanted.insert(job.inputs.begin(), job.inputs.end());
      left.push_back(job);
    }
    std::ranges::reverse(left);
    return left;
  }

  TableFile tableOf(Sector sector) const { return {tables_, TableId(rules_, sector)}; }

  /// Format 1 keeps other sectors, and with other lane points a part of a table is another part.
  OnDisk usableTables() const {
    OnDisk onDisk;
    if (work_.rules().board.symmetries().size() < rules_.board.symmetries().size()) return onDisk;
    for (const Sector sector : sectorsOf(rules_)) {
      const TableFile table = tableOf(sector);
      if (table.header().version == 1) return {};
      onDisk[sector] = table.storage(rules_);
    }
    return onDisk;
  }

  /// Of the positions that any of the keys has. With no `values`, they are lost.
  void addTo(ReachedCounts& counts, const Engine& engine, const std::vector<ReachKey>& keys,
             const SolvedTable* values = nullptr, const BanValues* ofBans = nullptr) {
    counts.add(engine, rules_.board, file_.read(keys, threads_), values);
    if (const auto barred = file_.readBarred(keys, threads_))
      counts.add(threads_, rules_.board, *barred, ofBans);
  }

  void countSector(const Engine& engine, Sector sector, const SolvedTable* values = nullptr,
                   const BanValues* ofBans = nullptr) {
    ReachedCounts counts;
    for (const ReachKey key : file_.keysOf(sector))
      addTo(counts, engine, {key}, key.hasLine ? nullptr : values, ofBans);
    if (!sector.isPlacing() && values != nullptr) {
      ReachedCounts eitherColour;
      addTo(eitherColour, engine, file_.keysOf(sector));
      counts.endgames = eitherColour.classes[scoreOf(Value::loss(0))];
    }
    file_.addCounts(sector, counts);
  }

  void count(const SolveOptions& options) {
    std::set<Sector> left = file_.uncounted();
    std::vector<Sector> decided;
    std::ranges::copy_if(left, std::back_inserter(decided),
                         [&](Sector sector) { return isDecided(rules_, sector); });
    for (const Sector sector : decided) left.erase(sector);
    work_.onlyVisit(left, usableTables());
    SolveReport report = {.folder = folder_};
    JobRunner runner(work_, {folder_}, options, report);
    for (const Sector sector : decided) countSector(runner.engine(), sector);
    runner.runAll([&](const SolvedTable& values, const BanValues& ofBans) {
      if (left.erase(values.sector) > 0)
        countSector(runner.engine(), values.sector, &values, &ofBans);
    });
  }

  /// A reached position whose score gives no length.
  struct Deep {
    Position position;
    Value value;
    Share share;
  };

  std::vector<Deep> deepListedIn(Sector sector) const {
    std::vector<Deep> found;
    for (const DeepEntry& entry : tableOf(sector).readDeepList()) {
      for (const Colour side : file_.turns.at(sector)) {
        const Position position = sector.position(entry.mover, entry.waiting, side);
        if (endingOf(rules_, position) || !file_.contains(position)) continue;
        const std::uint64_t classes = file_.standsForItsClass(rules_.board, position) ? 1 : 0;
        found.push_back({position, entry.value(), {1, classes}});
      }
    }
    return found;
  }

  /// No list has those with a ban, so this probes them all.
  std::vector<Deep> deepBarredIn(Sector sector) const {
    std::vector<Deep> found;
    const Database database(rules_, tables_);
    std::mutex mutex;
    for (const ReachKey key : file_.keysOf(sector)) {
      const auto barred = file_.readBarred({key}, threads_);
      if (!barred) continue;
      barred->forEach(threads_, [&](const BarredDistances::Entry& entry, int /*thread*/) {
        const Position position = entry.position.image(work_.board.toPoints);
        const Value value = database.probe(position);
        if (!isDeep(scoreOf(value))) return;
        const std::scoped_lock lock(mutex);
        found.push_back({position, value, shareOf(rules_.board, *barred, entry)});
      });
    }
    return found;
  }

  /// Moves them to their true values.
  static void addDeepValues(std::vector<Deep> deep, ReachedCounts& scores, ReachCounts& counts,
                            int& longestWin) {
    std::ranges::sort(deep, {}, &Deep::position);
    for (const auto& [position, value, share] : deep) {
      counts.positions[Sector::of(position)].add(value, share.positions);
      counts.classes[Sector::of(position)].add(value, share.classes);
      scores.positions[scoreOf(value)] -= share.positions;
      scores.classes[scoreOf(value)] -= share.classes;
      if (!value.isWin() || value.plies <= longestWin) continue;
      longestWin = value.plies;
      counts.longestWin = position;
    }
  }

  ReachCounts summary() const {
    ReachCounts counts = {.farthest = file_.farthest()};
    int longestWin = 0;
    for (const Sector sector : sectorsOf(file_.turns)) {
      ReachedCounts scores = file_.countsOf(sector);
      if (const Value win = valueOf(scores.longestWin()); win.isWin() && win.plies > longestWin) {
        longestWin = win.plies;
        counts.longestWin = exampleIn(scores, sector, static_cast<Colour>(scores.side));
      }
      counts.endgames += scores.endgames;
      if (hasDeep(scores.positions))
        addDeepValues(deepListedIn(sector), scores, counts, longestWin);
      if (hasDeep(scores.positions))
        addDeepValues(deepBarredIn(sector), scores, counts, longestWin);
      for (std::size_t score = 0; score < scores.positions.size(); ++score) {
        if (scores.positions[score] == 0) continue;
        counts.positions[sector].add(valueOf(static_cast<Score>(score)), scores.positions[score]);
        counts.classes[sector].add(valueOf(static_cast<Score>(score)), scores.classes[score]);
      }
    }
    return counts;
  }

  const Rules& rules_;
  const std::filesystem::path& folder_;
  const SolveOptions& options_;
  const Threads threads_{options_.stop};
  const Descriptor lock_ = lockFolder(folder_, rules_, options_);
  const SharedSource tables_ = finishedTables(rules_, folder_);
  Workload work_{withSymmetriesOfPlay(rules_), options_};
  ReachFile file_{rules_, folder_};
};

}  // namespace

ReachCounts storeReach(const Rules& rules, const std::filesystem::path& folder,
                       const SolveOptions& options) {
  return ReachStorer(rules, folder, options).run();
}

}  // namespace morris
