#include "base/toml.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

constexpr int maxDotsInLine = 200;
/// No file of ours has values so deep, so whatever holds them is refused without them.
constexpr int deepestRead = 16;

// Each dot of a key nests a table, and toml++ 3.3 overflows its stack on many thousands.
void checkDots(std::string_view text, const std::string& source) {
  int line = 1;
  int dots = 0;
  for (const char letter : text) {
    line += letter == '\n' ? 1 : 0;
    dots = letter == '\n' ? 0 : dots + (letter == '.' ? 1 : 0);
    if (dots <= maxDotsInLine) continue;
    throw InputError(
        fmt::format("{}:{}: the line has more than the limit of {} dots, which nest keys",
                    printable(source), line, maxDotsInLine));
  }
}

Field convert(const toml::node& node, const std::string& key, const std::string& source,
              int depth) {
  Field field;
  field.key = key;
  field.place = depth == 0 ? source : fmt::format("{}:{}", source, node.source().begin.line);
  if (depth > deepestRead) return field;
  if (const toml::table* table = node.as_table()) {
    field.kind = Field::Kind::table;
    std::vector<std::pair<std::string, const toml::node*>> entries;
    for (const auto& [name, value] : *table) entries.emplace_back(normalKey(name.str()), &value);
    std::ranges::sort(entries, {}, &decltype(entries)::value_type::first);
    const auto twice =
        std::ranges::adjacent_find(entries, {}, &decltype(entries)::value_type::first);
    if (twice != entries.end()) {
      convert(*twice->second, twice->first, source, depth + 1)
          .fail(quote(twice->first) + " is given twice");
    }
    std::ranges::sort(entries, std::less(),
                      [](const auto& entry) { return entry.second->source().begin; });
    for (const auto& [name, value] : entries)
      field.children.push_back(convert(*value, name, source, depth + 1));
  } else if (const toml::array* array = node.as_array()) {
    field.kind = Field::Kind::list;
    for (const toml::node& item : *array)
      field.children.push_back(convert(item, key, source, depth + 1));
  } else if (const auto* text = node.as_string()) {
    field.scalar = trim(text->get());
  } else if (const auto number = node.value<std::int64_t>(); number && node.is_number()) {
    field.scalar = std::to_string(*number);
  } else {
    std::ostringstream spelled;
    node.visit([&](const auto& value) { spelled << value; });
    field.scalar = spelled.str();
  }
  return field;
}

}  // namespace

Field parseToml(std::string_view text, const std::string& source) {
  checkDots(text, source);
  try {
    return convert(toml::parse(text), "", source, 0);
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}:{}: this is not valid TOML: {}", printable(source),
                                 error.source().begin.line, printable(error.description())));
  }
}

}  // namespace morris
