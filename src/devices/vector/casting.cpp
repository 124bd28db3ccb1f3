#include "devices/vector/casting.hpp"

#include <algorithm>

#include "player/body_data.hpp"
#include "score/controls.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::devices::vector {

bool plays_as_cast(const Programme& programme) {
  if (!begins_with(programme.body, robot::vector_body())) return false;
  const auto channels = programme.body.channels();
  const auto directs = [](const Channel& channel) { return controls::is_control(channel.name); };
  return programme.actor != nullptr ||
         (!programme.is_live && std::none_of(channels.begin(), channels.end(), directs));
}

Result<Actor> understudy(const Actor* named, const Files& files, const std::string& idle, Report& report) {
  if (named == nullptr) return load_actor(files, "vector", idle, report);
  report.note({}, "the character is not the robot, so the built-in \"vector\" performs in its place");
  return load_actor(files, "vector", {}, report);
}

}  // namespace troupe::devices::vector
