#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "game/table_set.h"

namespace morris {

/// Where the files of one set of tables are read from. Safe for many threads.
class TableSource {
 public:
  struct File {
    virtual ~File() = default;
    virtual std::uint64_t size() const = 0;
    virtual void read(std::span<std::byte> bytes, std::uint64_t offset) const = 0;
  };

  virtual ~TableSource() = default;

  /// What a message calls it, such as the name of its folder.
  virtual std::string place() const = 0;
  /// Throws TableError if it is missing. The source must outlive the file.
  virtual std::unique_ptr<File> open(const std::string& name) const = 0;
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
