#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/byte_source.h"
#include "game/table_set.h"

namespace morris {

/// Where the files of one set of tables are read from. Safe for many threads.
class TableSource {
 public:
  virtual ~TableSource() = default;

  /// What a message calls it, such as the name of its folder.
  virtual std::string place() const = 0;
  /// Throws TableError if it is missing. The source must outlive the file.
  virtual std::unique_ptr<ByteSource> open(const std::string& name) const = 0;
  /// Whether these tables for a move limit have been added to it by now.
  virtual bool hasAdded(const TableSet& tables) const = 0;
  /// Of the tables that these were added to.
  virtual std::shared_ptr<const TableSource> parent() const = 0;

  /// "PLACE/NAME", for a message.
  std::string placeOf(std::string_view name) const;
  /// Throws TableError: "PLACE/NAME is PROBLEM".
  [[noreturn]] void refuse(std::string_view name, std::string_view problem) const;
  /// Throws NewerFormat if this program cannot read the file's version.
  void refuseIfNewer(std::string_view name, std::uint64_t version) const;
};

using SharedSource = std::shared_ptr<const TableSource>;

}  // namespace morris
