#include "system/mapping.h"

#include <sys/mman.h>

#include <new>

namespace morris {

Mapping::Mapping(std::size_t size)
    : start_(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)),
      size_(size) {
  if (start_ == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  madvise(start_, size_, MADV_HUGEPAGE);
#endif
}

Mapping::~Mapping() { munmap(start_, size_); }

}  // namespace morris
