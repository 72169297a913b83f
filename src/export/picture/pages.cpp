#include "export/picture/pages.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "drawing/markup.h"

namespace morris {
namespace {

constexpr Spot paper = {794, 1123};
constexpr double textBottom = 1000;
constexpr Font footerFont = {.size = 10, .colour = softInkColour};

}  // namespace

Pages::Pages(std::string title, std::string footer)
    : title_(std::move(title)), footer_(std::move(footer)) {}

void Pages::newPage() {
  if (y_ > margin) canvases_.emplace_back();
  y_ = margin;
}

Spot Pages::reserve(double height) {
  if (y_ + height > textBottom) newPage();
  return {margin, std::exchange(y_, y_ + height)};
}

void Pages::paragraph(std::string_view text, Font font, double indent) {
  if (text.empty()) return;
  for (const std::string& line : font.wrap(plainText(text), textWidth - indent)) {
    const Spot corner = reserve(font.lineHeight());
    canvas().text(corner + Spot{indent, font.lineHeight() / 2}, line, font);
  }
}

void Pages::grid(std::size_t cells, std::size_t columns,
                 const std::function<double(std::size_t)>& heightOf,
                 const std::function<void(std::size_t, Spot)>& draw) {
  for (std::size_t first = 0; first < cells; first += columns) {
    const std::size_t end = std::min(first + columns, cells);
    double height = 0;
    for (std::size_t cell = first; cell < end; ++cell) height = std::max(height, heightOf(cell));
    const Spot corner = reserve(height);
    for (std::size_t cell = first; cell < end; ++cell) {
      draw(cell, corner + Spot{textWidth * (cell - first) / columns, 0});
    }
  }
}

std::vector<Picture> Pages::finish(std::string_view description, bool isTrimmed) {
  const bool isCut = isTrimmed && canvases_.size() == 1;
  std::vector<Picture> pages;
  for (SvgCanvas& page : canvases_) {
    double y = isCut ? y_ : textBottom + 8;
    if (!footer_.empty()) {
      const std::string number =
          canvases_.size() > 1 ? fmt::format("Page {} of {}. ", pages.size() + 1, canvases_.size())
                               : "";
      y += page.paragraph({margin, y}, textWidth, number + footer_, footerFont);
    }
    pages.push_back(page.picture({paper.x, isCut ? y + margin : paper.y}, title_, description));
  }
  return pages;
}

}  // namespace morris
