#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "drawing/svg_canvas.h"
#include "report/style.h"

namespace morris {

struct Length {
  double amount = 0;
  std::string unit;  ///< mm, cm, in, pt or px
  double unitPixels = 1;

  /// Reads "120mm" or "4.5 in", if it is from 10 pixels to 5 metres.
  static std::optional<Length> parse(std::string_view text);
  double pixels() const { return amount * unitPixels; }
};

/// The file of a figure or a document, at `width` or else at its own. Only PDF keeps pages apart.
std::string figureFile(std::span<const Picture> pages, Format format,
                       const std::optional<Length>& width);

/// A sentence, if some text would be too small to read at that width.
std::optional<std::string> smallTextWarning(std::span<const Picture> pages, const Length& width);

}  // namespace morris
