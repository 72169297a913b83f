#include <fmt/format.h>

#include "base/text_table.h"
#include "game/names.h"
#include "report/json.h"
#include "report/report.h"

namespace morris {
namespace {

std::vector<std::string> pointImages(const Board& board, const Images::Image& image) {
  return mapped(image.symmetry.permutation->images(),
                [&](Point point) { return board.name(point); });
}

std::string imagesText(const Images& images) {
  const Board& board = images.rules.board;
  TextRows rows = {{"", "symmetry"}};
  const std::vector<std::string> columns = images.position
                                               ? std::vector<std::string>{"White", "Black"}
                                               : std::vector{pointNames(board, board.points())};
  rows[0].insert(rows[0].end(), columns.begin(), columns.end());
  for (const Images::Image& image : images.all) {
    const std::size_t number = rows.size();
    std::vector<std::string>& row =
        rows.emplace_back(std::vector{std::to_string(number), image.symmetry.name});
    if (!images.position) {
      row.push_back(joined(pointImages(board, image)));
      continue;
    }
    for (const Colour colour : bothColours)
      row.push_back(pointNames(board, image.position.men(colour)));
    if (image.firstAlike + 1 < number) row.push_back(fmt::format("as {}", image.firstAlike + 1));
  }
  return fmt::format("{}\n{}{}\n\n{}", headingText(images.rules), imagesSummary(images),
                     images.position ? "" : " Under each point stands where it goes.",
                     alignColumns(rows, "rl"));
}

Json imagesJson(const Images& images) {
  const Board& board = images.rules.board;
  Json json = citationJson(images.rules);
  json["points"] = namesOf(board, board.points());
  json["complete"] = board.hasAllSymmetries();
  if (images.position) json["different_images"] = images.different();
  for (const Images::Image& image : images.all) {
    Json& entry = json["symmetries"].emplace_back(
        Json{{"name", image.symmetry.name}, {"points", pointImages(board, image)}});
    if (images.position) entry["image"] = positionJson(board, image.position);
  }
  return json;
}

}  // namespace

std::string imagesSummary(const Images& images) {
  const std::string count = counted(images.all.size(), "symmetry", "symmetries");
  std::string text = images.rules.board.hasAllSymmetries()
                         ? fmt::format("The game has {}.", count)
                         : fmt::format("The game has more than the {} in use.", count);
  if (!images.position) return text;
  return fmt::format("{} They give {} of the position, all with the same value.", text,
                     counted(images.different(), "image", "different images"));
}

std::string render(const Images& images, const Style& style) {
  return style.format == Format::json ? jsonText(imagesJson(images)) + "\n" : imagesText(images);
}

}  // namespace morris
