#pragma once

// What the engine asks of JavaScript. host.js has the other side.

#include <cstddef>
#include <cstdint>

extern "C" {

/// From the data that a game was opened with. Returns whether it could.
bool hostRead(int game, std::byte* into, std::size_t bytes, double offset);
/// Of one zstd frame. Returns the content's length, or -1 if it is damaged or does not fit.
int hostDecompress(const std::byte* frame, std::size_t bytes, std::uint8_t* into, std::size_t room);
}
