#include "drawing/svg_canvas.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "drawing/markup.h"

namespace morris {
namespace {

/// To a tenth of a pixel, which nobody can see past.
std::string number(double value) { return fmt::format("{}", std::round(value * 10) / 10 + 0.0); }

std::string pair(Spot spot) { return number(spot.x) + "," + number(spot.y); }

std::string stroke(Pen pen) {
  if (pen.colour == "none") return "";
  std::string text =
      fmt::format(R"( stroke="{}" stroke-width="{}")", pen.colour, number(pen.width));
  if (pen.dashed) text += R"( stroke-dasharray="3 4")";
  if (pen.dotted)
    text += fmt::format(R"( stroke-dasharray="{} {}")", number(pen.width), number(2.5 * pen.width));
  return text;
}

/// In ems, for one byte of UTF-8: a character counts at its first byte.
double advanceOf(unsigned char byte) {
  if (byte >= 0xe3) return 1;  // the scripts of East Asia
  if (byte >= 0x80 && byte < 0xc0) return 0;
  if (std::string_view(" .,:;'-()fijlrt").find(byte) != std::string_view::npos) return 0.36;
  if (byte == 'W' || byte == 'M' || byte == 'm') return 0.98;
  return byte >= 'A' && byte <= 'Z' ? 0.72 : 0.63;
}

}  // namespace

double Spot::length() const { return std::hypot(x, y); }

Spot Spot::towards(Spot goal, double distance) const {
  const Spot way = goal - *this;
  return way.length() > 0 ? *this + way * (distance / way.length()) : *this;
}

double Font::widthOf(std::string_view text) const {
  double ems = 0;
  for (const char byte : text) ems += advanceOf(byte);
  return ems * size * (bold ? 1.13 : 1);
}

std::vector<std::string> Font::wrap(std::string_view text, double width) const {
  std::vector<std::string> lines(1);
  for (const char byte : text) {
    std::string& line = lines.back();
    if (advanceOf(byte) > 0 && widthOf(line + byte) > width) {
      const std::size_t space = std::min(line.rfind(' '), line.size());
      std::string rest = line.substr(std::min(space + 1, line.size()));
      line.resize(space);
      lines.push_back(std::move(rest));
    }
    lines.back() += byte;
  }
  return lines;
}

void SvgCanvas::line(Spot from, Spot to, Pen pen, Spot bend) {
  if (bend.length() > 0) {
    const Spot quarter = (to - from) * 0.25;
    curve(std::array{from, from + quarter + bend, to - quarter + bend, to}, pen);
    return;
  }
  body_ += fmt::format("<path d=\"M{}L{}\"{}/>", pair(from), pair(to), stroke(pen));
}

void SvgCanvas::curve(std::span<const Spot> spots, Pen pen) {
  body_ += "<path d=\"M" + pair(spots.front()) + "C";
  for (const Spot spot : spots.subspan(1)) body_ += " " + pair(spot);
  body_ += fmt::format(R"(" fill="none"{}/>)", stroke(pen));
}

void SvgCanvas::arrowhead(Spot tip, Spot from, double length, std::string_view fill) {
  const Spot base = tip.towards(from, length);
  const Spot wing = Spot{base.y - tip.y, tip.x - base.x} * 0.45;
  body_ += fmt::format(R"(<path d="M{}L{}L{}Z" fill="{}"/>)", pair(tip), pair(base + wing),
                       pair(base - wing), fill);
}

void SvgCanvas::circle(Spot centre, double radius, std::string_view fill, Pen pen) {
  body_ += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}"{}/>)", number(centre.x),
                       number(centre.y), number(radius), fill, stroke(pen));
}

void SvgCanvas::box(Spot corner, Spot size, double rounding, std::string_view fill, Pen pen) {
  body_ += fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}"{}/>)",
                       number(corner.x), number(corner.y), number(size.x), number(size.y),
                       number(rounding), fill, stroke(pen));
}

void SvgCanvas::text(Spot at, std::string_view text, Font font) {
  noteText(font.size);
  body_ +=
      fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}" text-anchor="{}"{}>{}</text>)",
                  number(at.x), number(at.y + 0.35 * font.size), number(font.size), font.colour,
                  font.anchor, font.bold ? R"( font-weight="bold")" : "", xmlText(text));
}

double SvgCanvas::paragraph(Spot corner, double width, std::string_view text, Font font) {
  double height = 0;
  for (const std::string& each : font.wrap(plainText(text), width)) {
    this->text(corner + Spot{0, height + font.lineHeight() / 2}, each, font);
    height += font.lineHeight();
  }
  return height;
}

void SvgCanvas::beginGroup(std::string_view kind, Spot offset, std::string_view tooltip) {
  body_ += fmt::format("<g class=\"{}\"", kind);
  if (offset.length() > 0) body_ += fmt::format(" transform=\"translate({})\"", pair(offset));
  body_ += tooltip.empty() ? ">" : fmt::format("><title>{}</title>", xmlText(tooltip));
}

void SvgCanvas::place(const Picture& part, Spot corner) {
  if (part.smallestText) noteText(*part.smallestText);
  beginGroup("part", corner);
  body_ += part.body;
  endGroup();
}

Picture SvgCanvas::picture(Spot size, std::string_view title, std::string_view description) const {
  return {.size = {std::ceil(size.x), std::ceil(size.y)},
          .title = plainText(title),
          .description = plainText(description),
          .body = body_,
          .smallestText = smallestText_};
}

std::string Picture::svg(Spot shown, std::string_view unit) const {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="{6:g}{8}" height="{7:g}{8}" viewBox="0 0 {0} {1}" role="img"
     font-family="Helvetica, Arial, sans-serif" stroke-linecap="round">
<title>{2}</title>
<desc>{3}</desc>
<rect width="{0}" height="{1}" fill="{4}"/>
{5}
</svg>
)",
                     size.x, size.y, xmlText(title), xmlText(description), paperColour, body,
                     shown.x, shown.y, unit);
}

Picture stacked(std::span<const Picture> pages) {
  if (pages.size() == 1) return pages.front();
  SvgCanvas canvas;
  Spot size;
  for (const Picture& page : pages) {
    size.x = std::max(size.x, page.size.x);
    canvas.place(page, {0, size.y});
    if (size.y > 0) canvas.line({0, size.y}, size, {.colour = faintInkColour, .dashed = true});
    size.y += page.size.y;
  }
  return canvas.picture(size, pages.front().title, pages.front().description);
}

}  // namespace morris
