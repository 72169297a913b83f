#include "notation/variants.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/text.h"

namespace morris {
namespace {

std::vector<std::string> valuesOf(const Field& field) {
  std::vector<std::string> values;
  std::istringstream items(field.text() + ",");
  for (std::string item; std::getline(items, item, ',');) {
    const std::size_t dots = item.find("..");
    const auto first = parseInteger(trim(item.substr(0, dots)));
    if (dots == std::string::npos || !first) {
      values.emplace_back(trim(item));
      continue;
    }
    const auto last = parseInteger(trim(item.substr(dots + 2)));
    if (!last || *first < 0 || *last < *first) {
      field.fail(quote(item) + " is not a rising range, such as 3..9");
    }
    for (auto step = 0; step <= *last - *first && values.size() <= maxVariants; ++step) {
      values.push_back(std::to_string(*first + step));
    }
  }
  return values;
}

std::vector<std::vector<Field>> combinationsOf(const std::vector<Field>& varied) {
  std::vector<std::vector<Field>> combinations(1);
  for (Field field : varied) {
    const std::vector<std::string> values = valuesOf(field);
    if (combinations.size() * values.size() > maxVariants) {
      field.fail(fmt::format("that makes more than {} combinations", grouped(maxVariants)));
    }
    std::vector<std::vector<Field>> longer;
    for (const std::vector<Field>& earlier : combinations) {
      for (const std::string& value : values) {
        field.scalar = value;
        longer.emplace_back(earlier).push_back(field);
      }
    }
    combinations = std::move(longer);
  }
  return combinations;
}

}  // namespace

std::vector<Variant> variantsOf(const Rules& game, const std::vector<Field>& varied,
                                const std::vector<Field>& changes) {
  for (const Field& field : varied) {
    const auto uses = [&](const auto& fields) {
      return std::ranges::count(fields, field.key, &Field::key);
    };
    if (uses(varied) + uses(changes) > 1) field.fail(field.key + " is varied, and given once more");
  }
  return mapped(combinationsOf(varied), [&](std::vector<Field> fields) {
    Variant variant{
        .settings =
            mapped(fields, [](const Field& field) { return std::pair(field.key, field.scalar); }),
        .rules = game};
    fields.insert(fields.begin(), changes.begin(), changes.end());
    try {
      variant.rules = changeRules(game, fields);
    } catch (const ImpossibleStart& error) {
      variant.problem = error.reason;
    }
    return variant;
  });
}

}  // namespace morris
