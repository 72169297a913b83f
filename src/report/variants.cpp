#include <fmt/format.h>

#include "base/version.h"
#include "game/names.h"
#include "report/json.h"
#include "report/report.h"
#include "report/table.h"

namespace morris {
namespace {

std::string resultOf(const StartValues& starts, std::size_t index) {
  const auto& value = starts.values[index];
  return value ? resultText(*value, Colour::white) : "no game: " + starts.variants[index].problem;
}

/// Two rules that are numbers go down and across.
bool isGrid(const StartValues& starts) {
  return std::ranges::all_of(starts.variants, [](const Variant& variant) {
    const Settings& settings = variant.settings;
    return settings.size() == 2 && parseInteger(settings[0].second) &&
           parseInteger(settings[1].second) && variant.problem.empty();
  });
}

TextRows gridRows(const StartValues& starts) {
  TextRows rows = {{""}};
  for (std::size_t index = 0; index < starts.variants.size(); ++index) {
    const auto label = [&](int rule) {
      const auto& [key, value] = starts.variants[index].settings[rule];
      return fmt::format("{}={}", key, value);
    };
    if (rows.back().front() != label(0)) rows.push_back({label(0)});
    if (rows.size() == 2) rows.front().push_back(label(1));
    rows.back().push_back(resultOf(starts, index));
  }
  return rows;
}

std::string startsText(const StartValues& starts) {
  TextRows rows;
  for (std::size_t index = 0; index < starts.variants.size(); ++index) {
    addVariantRow(rows, starts.variants[index].settings, {{"the start", resultOf(starts, index)}});
  }
  return fmt::format(
      "The start of {}, under each combination of rules.\n\n{}\nCompared by morris {}.\n",
      printable(starts.game), alignColumns(isGrid(starts) ? gridRows(starts) : rows),
      programVersion());
}

Json startJson(const Variant& variant, std::optional<Worth> value) {
  Json json = {{"vary", objectOf(variant.settings)}};
  json.update(value ? citationJson(variant.rules)
                    : Json{{"rules", nullptr}, {"fingerprint", nullptr}});
  json.update(value ? valueJson(*value) : Json{{"value", nullptr}, {"plies", nullptr}});
  json["error"] = textOrNull(variant.problem);
  return json;
}

}  // namespace

std::string render(const StartValues& starts, const Style& style) {
  if (style.format == Format::text) return startsText(starts);
  Json rows = Json::array();
  for (const Variant& variant : starts.variants)
    rows.push_back(startJson(variant, starts.values[rows.size()]));
  if (style.format == Format::json) return jsonText({{"game", starts.game}, {"rows", rows}}) + "\n";
  return tableIn(style.format, rowsOf(mapped(rows, [](const Json& row) {
                   Json cells = row["vary"];
                   for (const char* name : {"value", "plies", "fingerprint", "error"})
                     cells[name] = row[name];
                   return cells;
                 })));
}

}  // namespace morris
