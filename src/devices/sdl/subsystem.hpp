#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "devices/device.hpp"

namespace troupe::devices::sdl {

/// Keeps one of SDL's parts, such as `SDL_INIT_AUDIO`, running. A host that uses SDL itself is not disturbed.
class Subsystem {
 public:
  /// The failure's cause is SDL's own.
  [[nodiscard]] static Result<Subsystem> start(std::uint32_t flag);

  Subsystem(Subsystem&& other) noexcept : flag_(std::exchange(other.flag_, 0)) {}
  Subsystem& operator=(Subsystem&&) = delete;
  ~Subsystem();

 private:
  explicit Subsystem(std::uint32_t flag) : flag_(flag) {}

  std::uint32_t flag_;
};

/// As "KIND:1", "KIND:2" and so on.
std::vector<Listing> numbered(std::string_view kind, std::span<const std::string> names);

/// The index of the one that `which` means: its number from 1, its name, or a part of no other's name.
[[nodiscard]] Result<std::size_t> index_of(const std::string& which, std::span<const std::string> names);

}  // namespace troupe::devices::sdl
