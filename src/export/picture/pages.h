#pragma once

#include <functional>
#include <string>
#include <vector>

#include "drawing/svg_canvas.h"

namespace morris {

/// Fills pages of A4 from the top down. What it puts on them also fits US Letter.
class Pages {
 public:
  static constexpr double margin = 56;
  static constexpr double textWidth = 682;
  static constexpr Font headingFont = {.size = 20, .bold = true};
  static constexpr Font bodyFont = {.size = 13};

  /// Each page ends with `footer` and its number, unless that is empty.
  Pages(std::string title, std::string footer);

  /// Of the present page.
  SvgCanvas& canvas() { return canvases_.back(); }
  /// Gives the top left corner of so much room, on a new page if need be.
  Spot reserve(double height);
  void skip(double height) { y_ += height; }
  /// Unless the present one is still empty.
  void newPage();

  /// It may run on over several pages.
  void paragraph(std::string_view text, Font font = bodyFont, double indent = 0);
  /// Cells in rows. `heightOf` and `draw` are given a cell's index, and `draw` its corner.
  void grid(std::size_t cells, std::size_t columns,
            const std::function<double(std::size_t)>& heightOf,
            const std::function<void(std::size_t, Spot)>& draw);

  /// With `isTrimmed`, a lone page is cut down to what it holds.
  std::vector<Picture> finish(std::string_view description, bool isTrimmed = false);

 private:
  std::string title_;
  std::string footer_;
  std::vector<SvgCanvas> canvases_{1};
  double y_ = margin;
};

}  // namespace morris
