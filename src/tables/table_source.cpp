#include "tables/table_source.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text.h"
#include "tables/table_format.h"

namespace morris {

std::string TableSource::placeOf(std::string_view name) const {
  return printable(fmt::format("{}/{}", place(), name));
}

void TableSource::refuse(std::string_view name, std::string_view problem) const {
  throw TableError(fmt::format("{} is {}", placeOf(name), problem), place());
}

void TableSource::refuseIfNewer(std::string_view name, std::uint64_t version) const {
  if (version <= differenceFormat) return;
  throw NewerFormat(fmt::format(
      "{} is in format {}, newer than this program's {}; its database is left as it is, for a "
      "later version of morris",
      placeOf(name), version, differenceFormat));
}

}  // namespace morris
