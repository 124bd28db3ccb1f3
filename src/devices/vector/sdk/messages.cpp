#include "devices/vector/sdk/messages.hpp"

#include <algorithm>

#include "base/bytes.hpp"
#include "base/maths.hpp"
#include "base/wire.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::devices::vector::sdk {
namespace {

std::string whole(std::uint32_t field, std::uint64_t value) {
  std::string bytes;
  wire::put_varint_field(bytes, field, value);
  return bytes;
}

std::string real(std::uint32_t field, double value) {
  std::string bytes;
  wire::put_tag(bytes, field, wire::Kind::fixed32);
  append_little_endian(bytes, wire::same_bits<std::uint32_t>(static_cast<float>(value)), sizeof(float));
  return bytes;
}

std::string nested(std::uint32_t field, std::string_view content = {}) {
  std::string bytes;
  wire::put_bytes_field(bytes, field, content);
  return bytes;
}

bool has(std::string_view message, std::uint32_t field) {
  return wire::find(message, field).has_value();
}

/// A status and a result are each a message that holds only a code.
std::uint64_t code_in(std::string_view message, std::uint32_t field) {
  return wire::number_of(wire::bytes_of(message, field), 1);
}

}  // namespace

Request protocol_version() {
  constexpr int client_version = 5;
  return {"ProtocolVersion", whole(1, client_version)};
}

bool accepts_version(std::string_view reply) {
  return wire::number_of(reply, 1) == 1;
}

bool is_forbidden(std::string_view reply) {
  return code_in(reply, 1) == 100;
}

Request request_control() {
  constexpr int default_priority = 20;
  return {"BehaviorControl", nested(2, whole(1, default_priority))};
}

std::string release_control() {
  return nested(1);
}

ControlNews control_news(std::string_view message) {
  if (has(message, 1)) return ControlNews::granted;
  return has(message, 2) || has(message, 4) ? ControlNews::lost : ControlNews::other;
}

Request move(Motor motor, double angle_deg, Time duration, std::uint32_t tag) {
  // Beyond what the motors can do, so that the duration alone sets the pace.
  constexpr double most_rad_per_s = 40;
  constexpr double most_rad_per_s2 = 10'000;
  const std::string manner =
      real(2, most_rad_per_s) + real(3, most_rad_per_s2) + real(4, duration.seconds()) + whole(5, tag);
  const double angle = maths::radians(angle_deg);
  if (motor == Motor::head) return {"SetHeadAngle", real(1, angle) + manner};
  const double height = std::clamp(robot::lift_height_mm(angle), robot::lift_min_mm, robot::lift_max_mm);
  return {"SetLiftHeight", real(1, height) + manner};
}

Request cancel_move(std::uint32_t tag) {
  return {"CancelActionByIdTag", whole(1, tag)};
}

MoveResult move_result(std::string_view reply) {
  switch (code_in(reply, 2)) {
    case 0: return MoveResult::arrived;
    case 0x0300'001F: return MoveResult::track_locked;
    default: return MoveResult::other;
  }
}

Request drive_wheels(float left_mm_per_s, float right_mm_per_s) {
  // With no accelerations, the speeds change at once, as a clip's do.
  return {"DriveWheels", real(1, left_mm_per_s) + real(2, right_mm_per_s)};
}

Request stop_all_motors() {
  return {"StopAllMotors", {}};
}

Request display_face(const Image& screen, Time duration) {
  std::string pixels;
  pixels.reserve(screen.pixels.size() * 2);
  for (const Rgba& pixel : screen.pixels) {
    const int rgb565 = (pixel.r >> 3) << 11 | (pixel.g >> 2) << 5 | pixel.b >> 3;
    pixels.push_back(static_cast<char>(rgb565 >> 8));
    pixels.push_back(static_cast<char>(rgb565));
  }
  const std::string interrupt_running = whole(3, 1);
  return {"DisplayFaceImageRGB", nested(1, pixels) + whole(2, duration / 1_ms) + interrupt_running};
}

Request prepare_sound(int rate_hz, int volume_percent) {
  return {"ExternalAudioStreamPlayback", nested(1, whole(1, rate_hz) + whole(2, volume_percent))};
}

std::string sound_chunk(std::span<const std::int16_t> samples) {
  std::string bytes;
  for (const std::int16_t sample : samples) append_little_endian(bytes, sample, sizeof sample);
  return nested(2, whole(1, bytes.size()) + nested(2, bytes));
}

std::string complete_sound() {
  return nested(3);
}

std::string cancel_sound() {
  return nested(4);
}

SoundNews sound_news(std::string_view message) {
  if (has(message, 1)) return SoundNews::played;
  if (has(message, 2)) return SoundNews::overrun;
  return has(message, 3) ? SoundNews::failed : SoundNews::other;
}

}  // namespace troupe::devices::vector::sdk
