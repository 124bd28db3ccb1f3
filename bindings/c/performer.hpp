#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "handles.hpp"
#include "perform/prompter.hpp"
#include "posing.hpp"
#include "troupe/haptics/device.hpp"
#include "troupe/perform/performer.hpp"
#include "troupe/robot/screen.hpp"

struct troupe_performer {
  /// An event's own text has no closing zero, and lasts only until the next play.
  struct KeptEvent {
    troupe::Event event;
    std::string kind;
    std::string name;
    std::string setting;
  };
  struct Touch {
    const troupe::haptics::Device* device;
    troupe::haptics::Wiring wiring;
  };

  troupe::Performer performer;
  std::optional<troupe::Character> character;
  troupe::Quaternion facing;  // From the space of the avatar's file to the character's own.
  troupe::Prompter prompter;

  troupe::Frame frame;
  std::vector<KeptEvent> events;  // It never shrinks, so its strings keep their room from tick to tick.
  std::uint32_t event_count = 0;

  std::optional<troupe::c::Posing> posing;  // If there is an avatar.
  std::optional<Touch> touch;
  troupe::robot::ScreenContent screen_content;
  std::optional<troupe::robot::Screen> screen;  // Made by the first draw.
};

namespace troupe::c {

/// Any two times in this range can be added.
inline Time time_of(std::int64_t us) {
  return std::clamp(Time{us}, Time{}, Time::endless());
}

/// `attempt` for `body(performer, report)`.
template <class Body>
troupe_bool attempt_on(troupe_performer* performer, troupe_messages* messages, const Body& body) {
  return attempt(messages, [&](Report& report) -> Result<void> {
    if (performer == nullptr) return null_argument("performer");
    return body(*performer, report);
  });
}

/// For `body(performer)`, which has no failure to tell of.
template <class Body>
void command(troupe_performer* performer, const Body& body) {
  attempt_on(performer, nullptr, [&](troupe_performer& it, Report& /*report*/) -> Result<void> {
    body(it.performer);
    return {};
  });
}

}  // namespace troupe::c
