#pragma once

#include <cstddef>

namespace troupe {

/// How often `new` has been called.
std::size_t allocation_count();

/// What `new` has given out and `delete` has not had back, with the allocator's own overhead.
std::size_t heap_bytes();

}  // namespace troupe
