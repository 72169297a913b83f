#include "system/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

namespace fs = std::filesystem;

/// The number after `key` in a file of named numbers, or with no key, the first. "max" is none.
std::optional<std::int64_t> numberIn(const fs::path& path, const std::string& key = "") {
  std::ifstream file(path);
  std::string word;
  while (word != key && file >> word) {
  }
  return file >> word ? parseInteger(word) : std::nullopt;
}

/// The folders of the control groups that the process is in, and of all those above them. The first
/// version of control groups has a tree for each controller, and the second one for all.
std::vector<fs::path> controlGroups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::size_t first = line.find(':');
    const std::size_t second = line.find(':', first + 1);
    const auto controllers = splitWords(line.substr(first + 1, second - first - 1));
    if (!controllers.empty() && std::ranges::count(controllers, controller) == 0) continue;
    folders.push_back(root / "sys/fs/cgroup" / (controllers.empty() ? "" : controller));
    for (const fs::path& name : fs::path(line.substr(second + 1)).relative_path()) {
      folders.push_back(folders.back() / name);
    }
  }
  return folders;
}

std::uint64_t machineMemory(const fs::path& root) {
  const auto kibibytes = numberIn(root / "proc/meminfo", "MemAvailable:");
  return kibibytes ? *kibibytes * 1024 : sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

/// A group's limit, less what it uses. Cached files count as used, but give way when asked to.
std::optional<std::uint64_t> memoryLeftIn(const fs::path& group) {
  for (const auto& [limitFile, usedFile, prefix] :
       {std::array{"memory.max", "memory.current", ""},
        std::array{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}}) {
    const auto limit = numberIn(group / limitFile);
    if (!limit) continue;
    std::int64_t used = numberIn(group / usedFile).value_or(0);
    for (const std::string cache : {"active_file", "inactive_file"}) {
      used -= numberIn(group / "memory.stat", prefix + cache).value_or(0);
    }
    return std::max<std::int64_t>(*limit - std::max<std::int64_t>(used, 0), 0);
  }
  return std::nullopt;
}

/// A group may run for so many microseconds in each period.
std::optional<int> coresOf(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    quota = numberIn(group / "cpu.cfs_quota_us").value_or(0);
    period = numberIn(group / "cpu.cfs_period_us").value_or(0);
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return static_cast<int>((quota + period - 1) / period);
}

}  // namespace

std::optional<int> containerCores(const fs::path& root) {
  std::optional<int> least;
  for (const fs::path& group : controlGroups(root, "cpu")) {
    if (const auto cores = coresOf(group)) least = std::min(*cores, least.value_or(*cores));
  }
  return least;
}

std::uint64_t availableMemory(const fs::path& root) {
  std::uint64_t least = machineMemory(root);
  for (const fs::path& group : controlGroups(root, "memory")) {
    least = std::min(least, memoryLeftIn(group).value_or(least));
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit = {};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

std::optional<fs::path> programPath() {
  std::error_code absent;
  fs::path program = fs::read_symlink("/proc/self/exe", absent);
  return absent ? std::nullopt : std::optional(std::move(program));
}

void raiseOpenFileLimit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

std::uint64_t availableDisk(const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  std::error_code unreachable;
  while (!fs::exists(existing, unreachable)) existing = existing.parent_path();
  return fs::space(existing).available;
}

std::string shortageText(const std::string& needs, std::uint64_t need, const std::string& what,
                         std::uint64_t have) {
  return needs + " " + byteSize(need) + " of " + what + ", and only " + byteSize(have) +
         " is available";
}

void requireMemory(const std::string& task, std::uint64_t bytes) {
  if (const std::uint64_t memory = availableMemory(); bytes > memory)
    throw MachineError(shortageText(task + " needs up to", bytes, "memory", memory));
}

}  // namespace morris
