#include "devices/vector/web/unlocked_robot.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/numbers.hpp"
#include "base/percent.hpp"
#include "base/text.hpp"
#include "devices/address.hpp"

namespace troupe::devices::vector {
namespace {

/// The engine gives up on a clip after this long.
constexpr Time engine_limit = 60'000_ms;

bool is_made_of(std::string_view text, std::string_view letters) {
  return lower_case(text).find_first_not_of(letters) == std::string::npos;
}

/// A mistyped serial number or name is never looked up as a machine.
bool may_be_host(std::string_view which) {
  const bool is_serial = is_made_of(which, "0123456789abcdef");
  const bool is_name = lower_case(which).starts_with("vector-") && which.find('.') == std::string_view::npos;
  return !is_serial && !is_name && is_made_of(which, "0123456789abcdefghijklmnopqrstuvwxyz.-_:%");
}

std::string target_for(std::string_view path) {
  return "/resources/" + percent_encoded(path, "/");
}

}  // namespace

Result<UnlockedRobot> UnlockedRobot::named(std::string_view which) {
  UnlockedRobot robot;
  if (const std::size_t comma = which.rfind(','); comma != std::string_view::npos) {
    const std::size_t start = which.rfind(':', comma) + 1;
    const auto engine = port_in(which.substr(start, comma - start));
    const auto animation = port_in(which.substr(comma + 1));
    if (!engine || !animation)
      return failure("", in_quotes(which) + " does not end in two ports", "write it as ROBOT:8888,8889");
    robot.engine_port_ = *engine;
    robot.animation_port_ = *animation;
    which = which.substr(0, std::max<std::size_t>(start, 1) - 1);
  } else if (std::count(which.begin(), which.end(), ':') == 1) {
    return failure("", in_quotes(which) + " has one port, but a robot has two",
                   "write it as ROBOT:8888,8889");
  }
  if (const auto parts = split_address(which); parts && !parts->port) which = parts->host;

  Result<RobotSettings> known = choose_robot(which);
  if (!known && !may_be_host(which)) {
    known.error().remedy += "; or give its address, as in --on unlocked:ADDRESS";
    return failure(known.error());
  }
  robot.host_ = known ? known->host : which;
  if (known) robot.settings_ = std::move(*known);
  return robot;
}

std::string UnlockedRobot::identity() const {
  return settings_ ? lower_case(settings_->serial) : authority_of(host_, animation_port_);
}

Result<HttpReply> UnlockedRobot::get(std::string_view path) const {
  return send(animation_port_, {"GET", target_for(path)});
}

Result<void> UnlockedRobot::put(std::string_view path, std::string_view bytes) const {
  const Result<HttpReply> reply = send(animation_port_, {"PUT", target_for(path), bytes});
  if (!reply) return failure(reply.error());
  if (reply->is_success()) return {};
  return failure("",
                 fmt::format("the robot would not store {} (HTTP {}), so its disk is probably read-only",
                             path, reply->status),
                 fmt::format("make it writable with: ssh root@{} mount -o rw,remount /", host_));
}

Result<bool> UnlockedRobot::remove(std::string_view path) const {
  return send(animation_port_, {"DELETE", target_for(path)}).map([](const HttpReply& reply) {
    return reply.is_success() || reply.status == 404;
  });
}

Result<void> UnlockedRobot::load_clip(std::string_view file) const {
  return call(animation_port_, "AddAnimation", {file}).and_then([&] {
    return call(engine_port_, "AddAnimation", {file});
  });
}

Result<void> UnlockedRobot::play(std::string_view clip, Time length, bool keep_sprite_colours) const {
  std::vector<std::string_view> arguments{clip, "1"};
  if (length >= engine_limit - 1000_ms) return call(animation_port_, "PlayAnimation", arguments);
  if (keep_sprite_colours) arguments.emplace_back("false");
  return call(engine_port_, "PlayAnimationByName", arguments);
}

Result<void> UnlockedRobot::abort() const {
  return call(animation_port_, "AbortCurrentAnimation", {}, 1000_ms);
}

Result<HttpReply> UnlockedRobot::send(std::uint16_t port, const HttpRequest& request) const {
  Result<HttpReply> reply = exchange(host_, port, request);
  if (reply) return reply;
  return failure(
      "",
      fmt::format("the robot at {} cannot be reached: {}", authority_of(host_, port), reply.error().cause),
      "check that it is on and has this address; only unlocked firmware has this port, and any other "
      "robot plays with --on vector");
}

Result<void> UnlockedRobot::call(std::uint16_t port, std::string_view function,
                                 const std::vector<std::string_view>& arguments, Time timeout) const {
  std::string target = fmt::format("/consolefunccall?func={}", function);
  for (std::size_t i = 0; i < arguments.size(); ++i)
    target.append(i == 0 ? "&args=" : "+").append(percent_encoded(arguments[i]));
  const Result<HttpReply> reply = send(port, {"POST", target, {}, timeout});
  if (!reply) return failure(reply.error());
  if (reply->is_success()) return {};
  return failure(
      "",
      fmt::format("the robot at {} refused {} (HTTP {})", authority_of(host_, port), function, reply->status),
      "if its firmware lacks that, play with --on vector");
}

}  // namespace troupe::devices::vector
