#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "studio/playing/playback.hpp"
#include "troupe/base/peaks.hpp"
#include "troupe/haptics/synthesiser.hpp"

namespace troupe::studio {

/// What a hand would feel of a clip on a device, as a signal with a channel for each motor.
class FeltSignal {
 public:
  FeltSignal(const haptics::Device& device, int rate_hz);

  /// The motors go on from how they were moving, so this makes no click.
  void play(const Binding& binding, Time start);
  std::vector<float> next(std::size_t frames);

 private:
  Player player_{Body()};
  haptics::Synthesiser synthesiser_;
  haptics::ActuatorModel model_;
};

/// The touch of what is playing, on the chosen device: to hear, to feel and to draw.
class Touch {
 public:
  /// It refers to `playback`.
  Touch(Commands& commands, const Playback& playback);

 private:
  /// What is made of one clip on one device, each part when it is first wanted.
  struct Rendition {
    std::uint64_t revision;
    Binding binding;  // To a body with no channels.
    std::optional<Time> heard_until;
    std::optional<Performer> leveller;
    Time traced_from;
    std::vector<PeakPyramid> traces;  // By motor.
  };

  Json choose_device(const Call& call);
  Rendition& rendition();
  void send_sound(Call& call);
  Json levels(Time from, Time to);
  void trace(Time from, Time to);
  void send_traces(Call& call);

  const Playback& playback_;
  haptics::Device device_;
  std::optional<Rendition> rendition_;
  std::optional<FeltSignal> heard_;
};

}  // namespace troupe::studio
