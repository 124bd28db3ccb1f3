#include "devices/sdl/subsystem.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <mutex>

#include "base/text.hpp"

namespace troupe::devices::sdl {
namespace {

/// SDL counts each part's users without a lock.
std::mutex counting;

}  // namespace

Result<Subsystem> Subsystem::start(std::uint32_t flag) {
  const std::scoped_lock lock(counting);
  // Otherwise SDL turns Ctrl-C into an event that nobody reads, and PlayStation pads lie still over
  // Bluetooth.
  for (const char* hint : {SDL_HINT_NO_SIGNAL_HANDLERS, SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE,
                           SDL_HINT_JOYSTICK_HIDAPI_PS5_RUMBLE})
    SDL_SetHintWithPriority(hint, "1", SDL_HINT_DEFAULT);
  if (SDL_InitSubSystem(flag) != 0) return failure({}, SDL_GetError());
  return Subsystem(flag);
}

Subsystem::~Subsystem() {
  if (flag_ == 0) return;
  const std::scoped_lock lock(counting);
  SDL_QuitSubSystem(flag_);
}

std::vector<Listing> numbered(std::string_view kind, std::span<const std::string> names) {
  std::vector<Listing> listings;
  for (const std::string& name : names)
    listings.push_back({fmt::format("{}:{}", kind, listings.size() + 1), name});
  return listings;
}

Result<std::size_t> index_of(const std::string& which, std::span<const std::string> names) {
  const bool is_number = which.find_first_not_of("0123456789") == std::string::npos;
  std::vector<std::size_t> partial;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (which == std::to_string(i + 1) || equal_ignoring_case(which, names[i])) return i;
    if (!is_number && lower_case(names[i]).find(lower_case(which)) != std::string::npos) partial.push_back(i);
  }
  if (partial.size() == 1) return partial[0];
  return failure({}, partial.empty() ? "there is no such device" : "several devices have such a name",
                 "`troupe devices` lists them");
}

}  // namespace troupe::devices::sdl
