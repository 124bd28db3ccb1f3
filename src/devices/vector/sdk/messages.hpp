#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "troupe/base/image.hpp"
#include "troupe/base/time.hpp"
#include "troupe/score/score.hpp"

// As much of the SDK's protocol as we use. Every method's name and every field's number is here.

namespace troupe::devices::vector {

struct Request {
  std::string_view method;
  std::string bytes;
};

namespace sdk {

inline constexpr std::uint32_t first_tag = 2'000'001;
inline constexpr std::uint32_t last_tag = 3'000'000;
inline constexpr std::size_t most_chunk_samples = 512;

Request protocol_version();
bool accepts_version(std::string_view reply);

/// Of a reply to any other call with one request.
bool is_forbidden(std::string_view reply);

/// At the priority that leaves the robot its reflexes, such as stopping at an edge.
Request request_control();
std::string release_control();
enum class ControlNews { other, granted, lost };
ControlNews control_news(std::string_view message);

/// To an angle in degrees, which for the lift is that of its arms.
Request move(Motor motor, double angle_deg, Time duration, std::uint32_t tag);
Request cancel_move(std::uint32_t tag);
enum class MoveResult { other, arrived, track_locked };
MoveResult move_result(std::string_view reply);

Request drive_wheels(float left_mm_per_s, float right_mm_per_s);
Request stop_all_motors();

/// `screen` has the size of the robot's.
Request display_face(const Image& screen, Time duration);

Request prepare_sound(int rate_hz, int volume_percent);
std::string sound_chunk(std::span<const std::int16_t> samples);
std::string complete_sound();
std::string cancel_sound();
enum class SoundNews { other, played, overrun, failed };
SoundNews sound_news(std::string_view message);

}  // namespace sdk
}  // namespace troupe::devices::vector
