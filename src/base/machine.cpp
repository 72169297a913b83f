#include "base/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <string>

namespace morris {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

std::uint64_t machineMemory(const fs::path& root) {
  std::ifstream info(root / "proc/meminfo");
  for (std::string word; info >> word;) {
    std::uint64_t kibibytes = 0;
    if (word == "MemAvailable:" && info >> kibibytes) return kibibytes * 1024;
  }
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

/// The tightest limit on a control group and on those above it. "max" reads as no number.
std::uint64_t groupLimit(fs::path folder, const fs::path& group, const char* file) {
  std::uint64_t least = unlimited;
  const auto read = [&] {
    if (std::uint64_t limit = 0; std::ifstream(folder / file) >> limit)
      least = std::min(least, limit);
  };
  read();
  for (const fs::path& name : group.relative_path()) {
    folder /= name;
    read();
  }
  return least;
}

std::uint64_t containerMemory(const fs::path& root) {
  std::uint64_t least = unlimited;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const fs::path group = line.substr(line.rfind(':') + 1);
    if (line.starts_with("0::")) {
      least = std::min(least, groupLimit(root / "sys/fs/cgroup", group, "memory.max"));
    } else if (line.find(":memory:") != std::string::npos) {
      least = std::min(least,
                       groupLimit(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

}  // namespace

std::uint64_t availableMemory(const fs::path& root) {
  std::uint64_t least = std::min(machineMemory(root), containerMemory(root));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit = {};
    if (getrlimit(resource, &limit) == 0) least = std::min<std::uint64_t>(least, limit.rlim_cur);
  }
  return least;
}

std::uint64_t availableDisk(const fs::path& folder) {
  fs::path existing = fs::absolute(folder);
  while (!fs::exists(existing)) existing = existing.parent_path();
  return fs::space(existing).available;
}

}  // namespace morris
