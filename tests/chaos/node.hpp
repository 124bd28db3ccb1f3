#pragma once

#include <string>
#include <vector>

namespace troupe::chaos {

inline constexpr const char* secret = "a secret that is only for tools/chaos";
inline constexpr int writer_count = 6;
inline constexpr double ring_m =
    40;  ///< The radius on which the writers' posts stand, and their entities walk.
inline constexpr int longest_wait_for_step_s = 45;  ///< After that, it dies anyway.

/// Serves as `troupe serve` would, and prints a line once it is open. `words` are its port, the two services'
/// URLs, and "fenced" or not. After the signal SIGRTMIN + n, it dies at the next `cluster::Step` n.
int run_node(const std::vector<std::string>& words);

}  // namespace troupe::chaos
