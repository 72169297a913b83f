#include "game/board_fields.h"

#include <fmt/format.h>

#include <set>

#include "base/error.h"
#include "base/text.h"

namespace morris {
namespace {

/// Reads lines, which have three points or more, or else links, which have two.
std::vector<std::vector<Place>> readGroups(const Field* list, bool areLines) {
  std::vector<std::vector<Place>> groups;
  if (list == nullptr) return groups;
  for (const Field& item : list->items()) {
    std::vector<std::string> names;
    for (std::string word : item.words()) {
      std::ranges::replace(word, '-', ' ');
      for (const std::string& name : splitWords(word)) names.push_back(name);
    }
    const bool fits = areLines ? names.size() >= 3 : names.size() == 2;
    if (!fits || std::set(names.begin(), names.end()).size() != names.size()) {
      item.fail(fmt::format("each of the {} needs {} different points{}, not {}", list->key,
                            areLines ? 3 : 2, areLines ? " or more" : "", quote(joined(names))));
    }
    groups.push_back(mapped(names, [&](const std::string& name) {
      if (const auto place = Place::named(name)) return *place;
      item.fail(quote(name) +
                " is no name for a point; write a letter and a number from 0 to 99, such as a1");
    }));
  }
  return groups;
}

}  // namespace

Board boardFrom(const Field& table) {
  table.allowOnly({"lines", "links"});
  const auto lines = readGroups(&table.require("lines"), true);
  const auto links = readGroups(table.find("links"), false);
  if (lines.empty()) table.require("lines").fail("a board needs at least one line");
  try {
    return {lines, links};
  } catch (const InputError& error) {
    table.fail(error.what());
  }
}

}  // namespace morris
