// What the other layers take from the system and from zstd, for one thread in a browser.

#include <vector>

#include "base/pages.h"
#include "base/threads.h"
#include "system/machine.h"
#include "tables/frames.h"
#include "wasm/host.h"

namespace morris {

int Threads::count() { return 1; }

void Threads::forEach(std::size_t items, const Work& work) const {
  forEachSharedIf(false, items, work);
}

std::shared_ptr<std::uint8_t> freshPages(std::size_t bytes) {
  const auto all = std::make_shared<std::vector<std::uint8_t>>(bytes);
  return {all, all->data()};
}

std::uint64_t availableMemory(const std::filesystem::path& /*root*/) { return 200'000'000; }

std::optional<std::size_t> decompress(std::span<const std::byte> frame,
                                      std::span<std::uint8_t> room) {
  const int length = hostDecompress(frame.data(), frame.size(), room.data(), room.size());
  return length < 0 ? std::nullopt : std::optional<std::size_t>(length);
}

// No less than zstd's own bound.
std::size_t longestFrame(std::size_t contentBytes) {
  return contentBytes + contentBytes / 256 + 64;
}

}  // namespace morris
