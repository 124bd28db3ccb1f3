#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cast/actor.hpp"
#include "show/appearance.hpp"
#include "troupe/speech/mouth.hpp"

namespace troupe::show {

/// The `mouth` of a `troupe.Speech`.
std::string mouth_bytes(const MouthFrame& frame);

/// The avatar of somebody who is there live. Each order takes effect at the time of the last frame.
class Presence final : public Appearance {
 public:
  Presence(const Actor& actor, std::uint64_t seed);

  [[nodiscard]] const Body& body() const override { return performer_.body(); }
  const Frame& at(Time world) override;
  void screen(robot::ScreenContent& content) const override { performer_.screen(frame_, content); }

  /// It shows until the next. One that the character lacks is none.
  void emote(std::string_view name);
  /// In the model's units per second. Only a humanoid takes steps.
  void walk(double speed);
  void look(std::optional<GazeAngles> target) { performer_.look(target); }
  /// Takes `mouth_bytes`, and passes over anything else.
  void speak(std::string_view mouth);

 private:
  void set_speaking(bool is_speaking);

  Performer performer_;
  Frame frame_;
  std::optional<Time> origin_;  // The world time at which the performer's clock is 0.
  double stride_per_second_ = 0;
  std::string emote_;
  bool is_walking_ = false;
  bool is_speaking_ = false;
  Time last_spoken_;
};

}  // namespace troupe::show
