#include "wasm/shipped_data.h"

#include "base/error.h"
#include "wasm/host.h"

namespace morris {

void HostBytes::read(std::span<std::byte> bytes, std::uint64_t offset) const {
  if (!hostRead(game_, bytes.data(), bytes.size(), static_cast<double>(start_ + offset)))
    throw MachineError("the game's data can no longer be read");
}

std::unique_ptr<ByteSource> HostTables::open(const std::string& name) const {
  if (!places_.contains(name)) refuse(name, "missing");
  return std::make_unique<HostBytes>(game_, places_[name].at(0), places_[name].at(1));
}

}  // namespace morris
