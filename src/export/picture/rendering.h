#pragma once

#include <span>
#include <string>

#include "drawing/svg_canvas.h"

namespace morris {

// Each gives the bytes of a file, with the picture enlarged by `scale`. They throw MachineError if
// librsvg is missing or fails.

/// It is enlarged less, or reduced, if a reader could not open it otherwise.
std::string pdfOf(std::span<const Picture> pages, double scale);
/// The file says that it is to be printed at `dotsPerInch`. Throws InputError if it is too large.
std::string pngOf(const Picture& picture, double scale, double dotsPerInch);

}  // namespace morris
