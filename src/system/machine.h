#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace morris {

// `root` is where /proc and /sys are found.

/// The memory that this process can still take: the least that the machine, its container and its
/// own limits allow.
std::uint64_t availableMemory(const std::filesystem::path& root = "/");

/// How many cores the process's container may keep busy, if it has such a limit.
std::optional<int> containerCores(const std::filesystem::path& root = "/");

/// The file of the running program, if the system tells.
std::optional<std::filesystem::path> programPath();

/// Lets the process open as many files as the system will allow.
void raiseOpenFileLimit();

/// The free space where `folder` is, or would be created.
std::uint64_t availableDisk(const std::filesystem::path& folder);

/// "NEEDS 4 GB of WHAT, and only 3 GB is available".
std::string shortageText(const std::string& needs, std::uint64_t need, const std::string& what,
                         std::uint64_t have);
/// Throws MachineError if the task, such as "solving nine", could not have so much.
void requireMemory(const std::string& task, std::uint64_t bytes);

}  // namespace morris
