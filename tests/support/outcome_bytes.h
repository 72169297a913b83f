#pragma once

#include <cstring>
#include <memory>
#include <string>

#include "base/byte_source.h"
#include "outcomes/outcome_format.h"

namespace morris::test {

/// The bytes must outlive it.
inline std::unique_ptr<const ByteSource> sourceIn(const std::string& bytes) {
  return std::make_unique<MemorySource>(std::as_bytes(std::span(bytes)));
}

/// Mends the checksum of the Section at `place`. First it calls `mendItem` with the place of each
/// Item in that section.
template <class Item, class MendItem>
void mendSection(std::string& bytes, std::size_t place, MendItem mendItem) {
  Section section;
  std::memcpy(&section, &bytes[place], sizeof section);
  if (section.start > bytes.size() || section.bytes > bytes.size() - section.start) return;
  for (std::size_t item = 0; item < section.bytes / sizeof(Item); ++item)
    mendItem(section.start + item * sizeof(Item));
  section.checksum = sectionChecksum(
      std::as_bytes(std::span(bytes)).subspan(section.start, section.bytes), section.start);
  std::memcpy(&bytes[place], &section, sizeof section);
}

/// As far as it can, so that a change to a file of outcomes gets past them.
inline void mendOutcomeChecksums(std::string& bytes) {
  if (bytes.size() < sizeof(Section)) return;
  const auto mendPlain = [&](std::size_t place) {
    mendSection<Section>(bytes, place, [](std::size_t) {});
  };
  mendSection<OutcomeContents>(bytes, bytes.size() - sizeof(Section), [&](std::size_t contents) {
    mendPlain(contents + offsetof(OutcomeContents, rules));
    mendPlain(contents + offsetof(OutcomeContents, symmetries));
    mendSection<OutcomeTable>(
        bytes, contents + offsetof(OutcomeContents, tables), [&](std::size_t table) {
          mendPlain(table + offsetof(OutcomeTable, movers));
          mendPlain(table + offsetof(OutcomeTable, model));
          mendSection<Section>(bytes, table + offsetof(OutcomeTable, pages), mendPlain);
        });
  });
}

}  // namespace morris::test
