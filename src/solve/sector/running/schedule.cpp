#include "solve/sector/running/schedule.h"

#include <algorithm>
#include <tuple>

namespace morris {
namespace {

/// Sectors with the same men left in the game stay together, from the moving phase back to the
/// first placement. Each then finds its quiet moves' table still in memory, and only captures
/// reach further back. Going by the weaker side first leaves the fewest bytes waiting for those.
auto placeInOrder(const Rules& rules, Sector sector) {
  const int mover = sector.moverLeft();
  const int waiting = sector.waitingLeft();
  // Where sides must place, no quiet move changes which of them is the first to run out.
  const int first = sector.moverHand <= sector.waitingHand ? mover : waiting;
  return std::tuple(std::min(mover, waiting), std::max(mover, waiting), sector.isPlacing(),
                    rules.placeOrMove ? 0 : first, sector.inHand(), canStep(rules, sector), sector);
}

Job jobFor(const Rules& rules, Sector sector, const OnDisk& onDisk) {
  const Sector next = sector.after(Action::step);
  Job job{.sector = sector, .outputs = {sector}};
  const Method method = methodFor(rules, sector, onDisk);
  if (method == Method::cycle && next != sector) job.outputs.push_back(next);
  for (const Sector output : job.outputs) {
    for (const Action action : actionsIn(rules, output)) {
      const bool withQuiet = method == Method::onePass || action == Action::place;
      std::ranges::copy(sectorsAfter(rules, output, action, withQuiet),
                        std::back_inserter(job.inputs));
    }
  }
  return job;
}

/// By where they lead, with an entry for each of the turns.
std::map<TableKey, std::vector<Arrival>> arrivalsIn(const Rules& rules, const Turns& turns) {
  std::map<TableKey, std::vector<Arrival>> arrivals;
  for (const auto& [sector, sides] : turns) {
    for (const Colour side : sides) {
      arrivals.try_emplace({sector, side});
      if (isDecided(rules, sector)) continue;
      for (const Action action : actionsIn(rules, sector)) {
        for (int taken = 0; taken <= mostTaken(rules, sector, action); ++taken) {
          const TableKey next = {sector.after(action, taken), opposite(side)};
          arrivals[next].push_back({{sector, side}, next, action, taken});
        }
      }
    }
  }
  return arrivals;
}

}  // namespace

std::vector<Sector> sectorsAfter(const Rules& rules, Sector sector, Action action, bool withQuiet) {
  std::vector<Sector> sectors;
  for (int taken = withQuiet ? 0 : 1; taken <= mostTaken(rules, sector, action); ++taken) {
    const Sector next = sector.after(action, taken);
    if (!isDecided(rules, next)) sectors.push_back(next);
  }
  return sectors;
}

std::set<Sector> sectorsWithWaitingBans(const Rules& rules) {
  std::set<Sector> sectors;
  for (const Sector sector : rules.hasBans() ? sectorsOf(rules) : std::vector<Sector>()) {
    if (!canStep(rules, sector)) continue;
    for (const Sector next : sectorsAfter(rules, sector, Action::step, sector.waiting == 0))
      sectors.insert(next);
  }
  return sectors;
}

Method methodFor(const Rules& rules, Sector sector, const OnDisk& onDisk) {
  if (!isInCycle(rules, sector)) return Method::onePass;
  if (holds(onDisk, sector, Storage::part)) return Method::fillIn;
  const bool hasOneSide = holds(onDisk, sector, Storage::whole) ||
                          holds(onDisk, sector.after(Action::step), Storage::whole);
  return hasOneSide ? Method::onePass : Method::cycle;
}

std::vector<Job> scheduleJobs(const Rules& rules, const std::set<Sector>& missing,
                              const OnDisk& onDisk) {
  std::vector<Sector> sectors = sectorsOf(rules);
  std::ranges::sort(sectors, std::greater(),
                    [&](Sector sector) { return placeInOrder(rules, sector); });
  std::set<Sector> wanted = missing;
  std::vector<Job> jobs;
  for (const Sector sector : sectors) {
    if (!wanted.contains(sector)) continue;
    const Job& job = jobs.emplace_back(jobFor(rules, sector, onDisk));
    for (const Sector output : job.outputs) wanted.erase(output);
    for (const Sector input : job.inputs) {
      if (!holds(onDisk, input, Storage::whole)) wanted.insert(input);
    }
  }
  std::ranges::reverse(jobs);
  return jobs;
}

std::vector<ForwardJob> scheduleForward(const Rules& rules) {
  const Turns turns = turnsInPlay(rules);
  auto waiting = arrivalsIn(rules, turns);
  std::vector<Sector> sectors = sectorsOf(turns);
  std::ranges::sort(sectors, std::greater(),
                    [&](Sector sector) { return placeInOrder(rules, sector); });
  std::vector<ForwardJob> jobs;
  for (const Sector sector : sectors) {
    for (const Colour side : turns.at(sector)) {
      const TableKey key = {sector, side};
      if (!waiting.contains(key)) continue;
      ForwardJob& job = jobs.emplace_back(ForwardJob{.outputs = {key}});
      if (isInCycle(rules, sector) && !isDecided(rules, sector))
        job.outputs.push_back(key.turned());
      for (const TableKey output : job.outputs)
        std::ranges::copy(waiting.extract(output).mapped(), std::back_inserter(job.arrivals));
      for (const Arrival& arrival : job.arrivals) {
        if (std::ranges::count(job.outputs, arrival.from) == 0)
          job.inputs.push_back(arrival.from.turned());
      }
    }
  }
  return jobs;
}

}  // namespace morris
