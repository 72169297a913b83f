#pragma once

#include "report/json.h"
#include "tables/table_source.h"

namespace morris {

/// A part of the data that the host has for a game.
class HostBytes : public ByteSource {
 public:
  HostBytes(int game, std::uint64_t start, std::uint64_t size)
      : game_(game), start_(start), size_(size) {}

  std::uint64_t size() const override { return size_; }
  void read(std::span<std::byte> bytes, std::uint64_t offset) const override;

 private:
  int game_;
  std::uint64_t start_;
  std::uint64_t size_;
};

/// The tables of a game that ships whole.
class HostTables : public TableSource {
 public:
  /// `places` has the start and the size of each file in the game's data.
  HostTables(int game, Json places, SharedSource parent)
      : game_(game), places_(std::move(places)), parent_(std::move(parent)) {}

  std::string place() const override { return "the site's data"; }
  std::unique_ptr<ByteSource> open(const std::string& name) const override;
  bool hasAdded(const TableSet& /*tables*/) const override { return true; }
  SharedSource parent() const override { return parent_; }

 private:
  int game_;
  Json places_;
  SharedSource parent_;
};

}  // namespace morris
