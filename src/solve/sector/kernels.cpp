#include "solve/sector/kernels.h"

#include <algorithm>
#include <cstring>

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace morris {
namespace {

constexpr int halfBytes = LaneProgram::halfBytes;

namespace portable {

/// The compiler's own vectors, which become SSE2 or NEON.
using Half = std::uint8_t __attribute__((vector_size(halfBytes)));

Half load(const std::uint8_t* bytes) {
  Half half;
  std::memcpy(&half, bytes, sizeof half);
  return half;
}

void raise(Score* row, Half scores) {
  const Half old = load(row);
  const Half greater = old > scores ? old : scores;
  std::memcpy(row, &greater, sizeof greater);
}

Half pick(const Score* window, const std::uint8_t* control) {
  const Half indexes = load(control);
#if defined(__aarch64__) && !defined(__clang__)
  const Half picked = __builtin_shuffle(load(window), indexes);
#else
  Half picked;
  for (int lane = 0; lane < halfBytes; ++lane) picked[lane] = window[control[lane] % halfBytes];
#endif
  return indexes < halfBytes ? picked : Half{};
}

void maximum(Score* row, int width, const Score* start, std::span<const RowSource> sources) {
  std::memcpy(row, start, width);
  for (const auto& [program, source] : sources) {
    for (std::size_t step = 0; step < program->controls.size(); ++step) {
      for (int side = 0; side < 2; ++side) {
        const std::uint8_t* control = program->controls[step].data() + side * halfBytes;
        if (program->shuffles.empty()) {
          const std::size_t at = step * vectorBytes + side * halfBytes;
          raise(row + at, load(source + at) & load(control));
        } else {
          const LaneProgram::Shuffle& shuffle = program->shuffles[step];
          raise(row + shuffle.to + side * halfBytes, pick(source + shuffle.from[side], control));
        }
      }
    }
  }
}

void passBack(Score* row, int width, Score blocked) {
  for (int at = 0; at < width; ++at) row[at] = forPreviousMover(row[at] == 0 ? blocked : row[at]);
}

bool replace(Score* target, int width, const Score* row) {
  const bool differs = std::memcmp(target, row, width) != 0;
  if (differs) std::memcpy(target, row, width);
  return differs;
}

constexpr Kernels kernels = {"portable", maximum, passBack, replace};

}  // namespace portable

#ifdef __x86_64__
namespace avx2 {

[[gnu::target("avx2")]] __m256i load(const std::uint8_t* bytes) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

[[gnu::target("avx2")]] void store(Score* row, __m256i scores) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(row), scores);
}

[[gnu::target("avx2")]] void raise(Score* row, __m256i scores) {
  store(row, _mm256_max_epu8(load(row), scores));
}

[[gnu::target("avx2")]] void maximum(Score* row, int width, const Score* start,
                                     std::span<const RowSource> sources) {
  for (int at = 0; at < width; at += vectorBytes) store(row + at, load(start + at));
  for (const auto [program, source] : sources) {
    const LaneProgram::Vector* control = program->controls.data();
    if (program->shuffles.empty()) {
      const std::size_t length = program->controls.size() * vectorBytes;
      for (std::size_t at = 0; at < length; at += vectorBytes) {
        raise(row + at, _mm256_and_si256(load(source + at), load(control++->data())));
      }
    }
    for (const LaneProgram::Shuffle& shuffle : program->shuffles) {
      const __m256i windows =
          _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(source + shuffle.from[1]),
                              reinterpret_cast<const __m128i*>(source + shuffle.from[0]));
      raise(row + shuffle.to, _mm256_shuffle_epi8(windows, load(control++->data())));
    }
  }
}

[[gnu::target("avx2")]] void passBack(Score* row, int width, Score blocked) {
  const __m256i zero = _mm256_setzero_si256();
  const __m256i ifBlocked = _mm256_set1_epi8(static_cast<char>(blocked));
  for (int at = 0; at < width; at += vectorBytes) {
    __m256i scores = load(row + at);
    scores = _mm256_blendv_epi8(scores, ifBlocked, _mm256_cmpeq_epi8(scores, zero));
    // Read as signed bytes, draws and wins are negative: they go to 256 - score, the rest to 255 -.
    const __m256i isLoss = _mm256_cmpgt_epi8(scores, _mm256_set1_epi8(-1));
    store(row + at, _mm256_sub_epi8(isLoss, scores));
  }
}

[[gnu::target("avx2")]] bool replace(Score* target, int width, const Score* row) {
  __m256i differences = _mm256_setzero_si256();
  for (int at = 0; at < width; at += vectorBytes) {
    differences = _mm256_or_si256(differences, _mm256_xor_si256(load(target + at), load(row + at)));
  }
  if (_mm256_testz_si256(differences, differences) != 0) return false;
  for (int at = 0; at < width; at += vectorBytes) store(target + at, load(row + at));
  return true;
}

constexpr Kernels kernels = {"avx2", maximum, passBack, replace};

}  // namespace avx2
#endif

}  // namespace

std::vector<const Kernels*> availableKernels() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) return {&avx2::kernels, &portable::kernels};
#endif
  return {&portable::kernels};
}

}  // namespace morris
