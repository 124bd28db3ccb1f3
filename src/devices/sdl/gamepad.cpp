#include <SDL.h>
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <optional>

#include "base/text.hpp"
#include "devices/sdl/sdl_kinds.hpp"
#include "devices/sdl/subsystem.hpp"
#include "score/haptic_rules.hpp"
#include "troupe/haptics/device.hpp"
#include "troupe/score/haptic.hpp"

namespace troupe::devices {
namespace {

using sdl::Subsystem;
using Joystick = std::unique_ptr<SDL_Joystick, decltype(&SDL_JoystickClose)>;

/// Actuators 0 and 1 are the grips' low and high motors, and 2 and 3 the left and right triggers.
haptics::Device motors_of(SDL_Joystick& pad) {
  haptics::Device motors = *haptics::stock_device("gamepad");
  if (SDL_JoystickHasRumbleTriggers(&pad) == SDL_TRUE) motors.actuators.resize(4, motors.actuators[1]);
  return motors;
}

class Gamepad final : public Device {
 public:
  Gamepad(Subsystem joysticks, Joystick pad, const Body& body)
      : joysticks_(std::move(joysticks)), pad_(std::move(pad)), wiring_(body, motors_of(*pad_)) {}

  ~Gamepad() override { rumble({}); }

  /// Short enough that no tap falls between two frames.
  [[nodiscard]] Time period() const override { return 5_ms; }

  Result<void> show(const Moment& moment) override {
    if (unplugged_at_) return {};
    Levels levels{};
    for (std::size_t motor = 0; motor < levels.size(); ++motor)
      levels[motor] =
          static_cast<Uint16>(std::lround(0xFFFF * wiring_.level(moment.frame.channels(), motor)));
    rumble(levels);
    if (SDL_JoystickGetAttached(pad_.get()) == SDL_FALSE) unplugged_at_ = moment.time;
    return {};
  }

  Result<void> finish(const std::function<bool()>& /*is_stopped*/, Report& report) override {
    if (unplugged_at_) report.warn(to_string(*unplugged_at_), "it was unplugged, and missed the rest");
    return {};
  }

 private:
  using Levels = std::array<Uint16, 4>;

  /// A refusal is no failure: the pad has no trigger motors, or is being unplugged.
  void rumble(const Levels& levels) {
    constexpr Uint32 lasts_ms = 250;  // Unless it is renewed.
    SDL_JoystickRumble(pad_.get(), levels[0], levels[1], lasts_ms);
    SDL_JoystickRumbleTriggers(pad_.get(), levels[2], levels[3], lasts_ms);
    SDL_JoystickUpdate();  // Only here does SDL notice an unplugging.
  }

  Subsystem joysticks_;
  Joystick pad_;
  haptics::Wiring wiring_;
  std::optional<Time> unplugged_at_;
};

/// Those that can rumble, in SDL's order.
struct Pads {
  Pads() {
    SDL_JoystickUpdate();
    for (int i = 0; i < SDL_NumJoysticks(); ++i) {
      Joystick pad(SDL_JoystickOpen(i), SDL_JoystickClose);
      if (!pad || SDL_JoystickHasRumble(pad.get()) == SDL_FALSE) continue;
      const char* name = SDL_JoystickName(pad.get());
      names.push_back(name == nullptr ? "a gamepad" : as_utf8(name));
      opened.push_back(std::move(pad));
    }
  }

  std::vector<std::string> names;
  std::vector<Joystick> opened;
};

void tell_of_silence(const Body& body, const haptics::Device& motors, Report& report) {
  bool has_touch = false;
  for (int actuator = 0; actuator < haptics::actuator_count; ++actuator) {
    if (!body.find(haptics::level_channel_of(actuator))) continue;
    has_touch = true;
    if (!haptics::is_available(motors, actuator)) {
      report.warn({}, fmt::format("it has {} motors, so actuator {} is Unavailable and silent",
                                  motors.actuators.size(), actuator));
    }
  }
  if (!has_touch) report.note({}, "the performance has no touch");
}

std::vector<Listing> list_gamepads(Report& /*report*/) {
  const Result<Subsystem> joysticks = Subsystem::start(SDL_INIT_JOYSTICK);
  if (!joysticks) return {};
  const Pads pads;
  std::vector<Listing> listings = sdl::numbered(gamepad_kind.name, pads.names);
  for (std::size_t i = 0; i < listings.size(); ++i)
    listings[i].description += fmt::format(", {} motors", motors_of(*pads.opened[i]).actuators.size());
  return listings;
}

Result<std::unique_ptr<Device>> open_gamepad(const std::string& which, const Programme& programme,
                                             Report& report) {
  Result<Subsystem> joysticks = Subsystem::start(SDL_INIT_JOYSTICK);
  if (!joysticks) return failure({}, "gamepads cannot be reached (" + joysticks.error().cause + ")");
  Pads pads;
  if (pads.opened.empty()) {
    return failure({}, "no gamepad that can rumble is plugged in",
                   "if one is, check that you may write to its file in /dev/input");
  }
  const Result<std::size_t> index = which.empty() ? Result<std::size_t>(0) : sdl::index_of(which, pads.names);
  if (!index) return failure(index.error());
  tell_of_silence(programme.body, motors_of(*pads.opened[*index]), report);
  return std::make_unique<Gamepad>(std::move(*joysticks), std::move(pads.opened[*index]), programme.body);
}

}  // namespace

const Kind gamepad_kind{.name = "gamepad", .list = list_gamepads, .open = open_gamepad};

}  // namespace troupe::devices
