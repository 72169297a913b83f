#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "base/threads.h"
#include "system/descriptor.h"

namespace morris {

/// A file of compressed records, which only grows; docs/formats.md has its layout. Whatever follows
/// a record that is not sound is passed over, and written over by the next. So a writer may be
/// killed at any moment. Reading is safe for many threads.
class RecordFile {
 public:
  using Label = std::array<std::uint8_t, 8>;

  /// So much of a record's content is compressed as one.
  static constexpr std::size_t frameBytes = 128 << 10;

  /// A file that is missing, or has another `id`, has no records. Throws NewerFormat.
  RecordFile(std::filesystem::path path, std::uint64_t id);

  /// Also passes over the first record with a damaged frame, and all after it.
  void verify(const Threads& threads);

  bool has(Label label) const { return records_.contains(label); }
  std::uint64_t contentBytes(Label label) const { return records_.at(label).contentBytes; }
  // These two throw DamagedRecord.
  void read(Label label, std::span<std::uint8_t> content, const Threads& threads = {}) const;
  /// The last frame fills only a part of the `room`.
  void readFrame(Label label, std::size_t frame, std::span<std::uint8_t> room) const;

  /// `level` is zstd's.
  void append(Label label, std::span<const std::uint8_t> content, int level,
              const Threads& threads = {});

 private:
  struct Frame {
    std::uint32_t bytes;
    std::uint32_t checksum;
  };

  struct Record {
    std::uint64_t start;
    std::uint64_t contentBytes;
    std::vector<Frame> frames;
    std::vector<std::uint64_t> frameStarts;
  };

  bool readNextHeader();
  void add(Label label, std::uint64_t contentBytes, std::vector<Frame> frames);
  /// Returns whether it is sound.
  bool readStored(const Record& record, std::size_t frame, std::vector<std::byte>& stored) const;

  std::filesystem::path path_;
  std::uint64_t id_;
  std::optional<Descriptor> file_;
  bool isOpenToWrite_ = false;
  std::uint64_t end_ = 0;
  std::map<Label, Record> records_;
};

struct DamagedRecord : MachineError {
  using MachineError::MachineError;
};

}  // namespace morris
