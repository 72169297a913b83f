#include "base/fields.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"

namespace morris {

std::string normalKey(std::string_view key) {
  std::string result = lowercase(trim(key));
  std::ranges::replace(result, '-', '_');
  std::ranges::replace(result, ' ', '_');
  return result;
}

void Field::fail(std::string_view problem) const {
  throw InputError(fmt::format("{}: {}", printable(place), problem));
}

const std::string& Field::text() const {
  if (kind != Kind::scalar) {
    fail(fmt::format("{} takes one value, not a {}", key, kind == Kind::list ? "list" : "table"));
  }
  return scalar;
}

int Field::integer(int least, int most) const {
  return wholeNumber(printable(place) + ": " + key, text(), least, most);
}

bool Field::boolean() const {
  const std::string word = lowercase(text());
  if (word == "yes" || word == "on" || word == "1") return true;
  if (word == "no" || word == "off" || word == "0") return false;
  return choice({"true", "false"}) == 0;
}

std::size_t Field::choice(const std::vector<std::string>& names) const {
  return oneOf(printable(place) + ": " + key, text(), names);
}

std::vector<Field> Field::items() const {
  return kind == Kind::list ? children : std::vector{*this};
}

std::vector<std::string> Field::words() const {
  std::vector<std::string> result;
  for (const Field& item : items()) {
    const auto more = splitWords(lowercase(item.text()));
    result.insert(result.end(), more.begin(), more.end());
  }
  return result;
}

void Field::allowOnly(const std::vector<std::string>& keys) const {
  if (kind != Kind::table) fail(fmt::format("{} must be a table", key));
  for (const Field& child : children) {
    if (std::ranges::find(keys, child.key) != keys.end()) continue;
    child.fail("unknown key " + quote(child.key) +
               didYouMean(child.key, keys, "; the keys are " + listed(keys, "and")));
  }
}

const Field* Field::find(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &Field::key);
  return kind != Kind::table || found == children.end() ? nullptr : &*found;
}

const Field& Field::require(std::string_view name) const {
  const Field* field = find(name);
  if (field == nullptr) fail(fmt::format("the key {} is missing", quote(name)));
  return *field;
}

Field parseSetting(std::string_view setting, std::string_view origin) {
  Field field;
  field.place = fmt::format("{}{}", origin, setting);
  const std::size_t equals = setting.find('=');
  if (equals == std::string_view::npos) field.fail("write KEY=VALUE, such as men=4");
  field.key = normalKey(setting.substr(0, equals));
  field.scalar = trim(setting.substr(equals + 1));
  return field;
}

}  // namespace morris
