#pragma once

#include <span>
#include <string>

#include "drawing/svg_canvas.h"

namespace morris {

// Each gives the bytes of a file, with the picture enlarged by `scale`. They throw MachineError if
// librsvg is missing or fails.

std::string pdfOf(std::span<const Picture> pages, double scale);
/// Throws InputError if it would be too large.
std::string pngOf(const Picture& picture, double scale);

}  // namespace morris
