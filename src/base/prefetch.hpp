#pragma once

#include <cstddef>

namespace troupe {

/// Asks the processor for the cache lines that hold `bytes` from `first`.
[[gnu::always_inline]] inline void prefetch(const void* first, std::size_t bytes = 1) {
  constexpr std::size_t line = 64;
  for (std::size_t offset = 0; offset < bytes; offset += line) {
    __builtin_prefetch(static_cast<const char*>(first) + offset);
    asm volatile("");  // Or else GCC drops a loop, or a whole function, that only prefetches.
  }
}

}  // namespace troupe
