#include "devices/vector/sdk/motor_driver.hpp"

#include <utility>

namespace troupe::devices::vector {
namespace {

constexpr int most_tries = 3;
constexpr std::size_t remembered_tags = 4;

/// A cancelled move's own reply is the sure sign that its track is free. It can take longer than a short move
/// lasts, so it is awaited only for this long.
constexpr Time reply_allowance = 10_ms;

}  // namespace

void MotorDriver::start(const Stroke& stroke) {
  stroke_ = stroke;
  is_wanted_ = true;
  tries_left_ = most_tries;
  proceed();
}

void MotorDriver::halt() {
  is_wanted_ = false;
  tries_left_ = -1;
  cancel_holders();
}

void MotorDriver::proceed() {
  if (!is_wanted_ || cancels_ > 0 || (awaits_replies_ && moves_ > 0)) return;
  awaits_replies_ = false;
  if (holders_.empty()) return send();
  cancel_holders();
}

void MotorDriver::cancel_holders() {
  for (const std::uint32_t tag : std::exchange(holders_, {})) {
    ++cancels_;
    session_.call(sdk::cancel_move(tag), [this](std::string_view /*reply*/) {
      if (--cancels_ == 0 && moves_ > 0) allow_for_replies();
      proceed();
    });
  }
}

void MotorDriver::allow_for_replies() {
  awaits_replies_ = true;
  session_.after(reply_allowance, [this, latest = recent_.back()] {
    if (latest != recent_.back()) return;
    awaits_replies_ = false;
    proceed();
  });
}

void MotorDriver::send() {
  const std::uint32_t tag = session_.new_tag();
  is_wanted_ = false;
  --tries_left_;
  ++moves_;
  holders_.push_back(tag);
  recent_.push_back(tag);
  if (recent_.size() > remembered_tags) recent_.pop_front();
  session_.act(sdk::move(motor_, stroke_.angle_deg, stroke_.duration, tag),
               [this, tag](std::string_view reply) { hear(tag, sdk::move_result(reply)); });
}

void MotorDriver::hear(std::uint32_t tag, sdk::MoveResult result) {
  --moves_;
  if (result == sdk::MoveResult::arrived) std::erase(holders_, tag);
  if (result == sdk::MoveResult::track_locked) {
    // An earlier move may have been taken for finished, or have been overtaken by its own cancel.
    holders_.assign(recent_.begin(), recent_.end());
    if (tries_left_ > 0) is_wanted_ = true;
    if (tries_left_ == 0) {
      --tries_left_;
      ++refused_;
    }
  }
  proceed();
}

}  // namespace troupe::devices::vector
