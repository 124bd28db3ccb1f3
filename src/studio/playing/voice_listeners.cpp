#include "studio/playing/voice_listeners.hpp"

#include <algorithm>

#include "calls/call.hpp"
#include "character/expression_names.hpp"
#include "haptics/authoring.hpp"
#include "troupe/speech/loudness_sync.hpp"
#include "troupe/speech/offline_lip_sync.hpp"

namespace troupe::studio {
namespace {

template <class Moments>
void warn_if_nothing_shows(const Moments& moments, const Character& character, Report& report) {
  if (std::none_of(moments.begin(), moments.end(), [](const auto& moment) { return moment.speaking; }))
    report.warn({}, "no speech was heard in it");
  if (expression_names(character.sheet(), Expression::Kind::viseme).empty())
    report.warn({}, "the character has no visemes, so its speech does not show");
}

class VisemeListener final : public Listener {
 public:
  VisemeListener(AudioFormat format, Character character, VoiceOptions options)
      : sync_(need(OfflineLipSync::create(format))),
        character_(std::move(character)),
        options_(std::move(options)) {}

  void hear(std::span<const float> samples) override { sync_.push(samples); }

  Score finish(Time /*duration*/, Report& report) override {
    const SpokenLine line = std::move(sync_).finish();
    warn_if_nothing_shows(line.frames, character_, report);
    return need(score_of(line, character_, options_));
  }

 private:
  OfflineLipSync sync_;
  Character character_;
  VoiceOptions options_;
};

class LoudnessListener final : public Listener {
 public:
  LoudnessListener(AudioFormat format, Character character, VoiceOptions options)
      : settings_(loudness_for(character.sheet())),
        sync_(need(LoudnessSync::create(settings_, format, options.seed))),
        character_(std::move(character)),
        options_(std::move(options)) {}

  void hear(std::span<const float> samples) override {
    while (const auto pulse = sync_.next(samples)) pulses_.push_back(*pulse);
  }

  Score finish(Time duration, Report& report) override {
    while (const auto pulse = sync_.drain()) pulses_.push_back(*pulse);
    warn_if_nothing_shows(pulses_, character_, report);
    return need(score_of(pulses_, settings_, duration, character_, options_));
  }

 private:
  LoudnessSettings settings_;
  LoudnessSync sync_;
  Character character_;
  VoiceOptions options_;
  std::vector<LoudnessPulse> pulses_;
};

class TouchListener final : public Listener {
 public:
  TouchListener(haptics::SoundToTouch analysis, VoiceOptions naming)
      : analysis_(std::move(analysis)), naming_(std::move(naming)) {}

  void hear(std::span<const float> samples) override { analysis_.push(samples); }

  Score finish(Time duration, Report& report) override {
    return haptics::score_of_sound(std::move(analysis_).finish(), naming_.name,
                                   {naming_.media_path, {}, duration}, report);
  }

 private:
  haptics::SoundToTouch analysis_;
  VoiceOptions naming_;
};

}  // namespace

std::unique_ptr<Listener> performance_listener(AudioFormat format, const Character& character,
                                               const VoiceOptions& options) {
  if (speaks_by_loudness(character.sheet()))
    return std::make_unique<LoudnessListener>(format, character, options);
  return std::make_unique<VisemeListener>(format, character, options);
}

std::unique_ptr<Listener> touch_listener(AudioFormat format, const haptics::SoundToTouchOptions& options,
                                         const VoiceOptions& naming) {
  return std::make_unique<TouchListener>(need(haptics::SoundToTouch::create(format, options)), naming);
}

}  // namespace troupe::studio
