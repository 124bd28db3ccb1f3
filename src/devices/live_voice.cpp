#include "devices/live_voice.hpp"

#include "troupe/perform/voice.hpp"

namespace troupe::devices {

Result<LiveVoice> LiveVoice::create(const Sheet& sheet, AudioFormat format) {
  if (!speaks_by_loudness(sheet))
    return LiveLipSync::create(format).map(
        [&](LiveLipSync&& sync) { return LiveVoice(std::move(sync), format); });
  const LoudnessSettings settings = loudness_for(sheet);
  return LoudnessSync::create(settings, format).map([&](LoudnessSync&& sync) {
    return LiveVoice(ByLoudness{std::move(sync), settings}, format);
  });
}

void LiveVoice::speak(std::span<const float> samples, Time now, Performer& performer,
                      const std::function<void(Time)>& advance) {
  // The newest frame needs its own length in which to reach its shape.
  const auto catch_up = [&] {
    advance(now - MouthFrame::length - 1000_ms * (std::ssize(samples) / format_.channels) / format_.rate_hz);
  };
  if (auto* lip_sync = std::get_if<LiveLipSync>(&ear_)) {
    while (const std::optional<MouthFrame> frame = lip_sync->next(samples)) {
      catch_up();
      follow(performer, *frame);
    }
    return;
  }
  auto& [sync, settings] = std::get<ByLoudness>(ear_);
  while (const std::optional<LoudnessPulse> pulse = sync.next(samples)) {
    catch_up();
    // The settings are the character's own, so it has their visemes.
    [[maybe_unused]] const Result<void> shown = follow(performer, *pulse, settings);
  }
}

}  // namespace troupe::devices
