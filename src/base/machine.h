#pragma once

#include <cstdint>
#include <filesystem>

namespace morris {

/// The memory that this process can still take: the least that the machine, its container and its
/// own limits allow. `root` is where /proc and /sys are found.
std::uint64_t availableMemory(const std::filesystem::path& root = "/");

/// The free space where `folder` is, or would be created.
std::uint64_t availableDisk(const std::filesystem::path& folder);

}  // namespace morris
