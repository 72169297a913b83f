#pragma once

#include <cstddef>
#include <cstdint>

namespace morris {

/// Pages that the system provides when they are first touched.
class Mapping {
 public:
  /// Fresh memory, in huge pages where the system has them.
  explicit Mapping(std::size_t size);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  std::uint8_t* data() const { return static_cast<std::uint8_t*>(start_); }

 private:
  void* start_;
  std::size_t size_;
};

}  // namespace morris
