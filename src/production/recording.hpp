#pragma once

#include <functional>
#include <optional>
#include <string>

#include "media/audio_reader.hpp"
#include "production/inputs.hpp"
#include "troupe/haptics/sound_to_touch.hpp"
#include "troupe/speech/dictionary.hpp"
#include "troupe/speech/loudness_sync.hpp"
#include "troupe/speech/mouth.hpp"

namespace troupe::production {

/// As an input.
inline constexpr std::string_view standard_input = "-";

/// For messages.
fs::path name_of_input(const fs::path& input);

struct Transcript {
  std::string bytes;
  Dictionary dictionary;
};

/// One recording, which can be heard once. What is wrong with it goes into the report, if some of it can be
/// read.
class Recording {
 public:
  using OnProgress = std::function<void(double)>;
  using OnFrame = std::function<void(const MouthFrame&)>;
  using OnPulse = std::function<void(const LoudnessPulse&)>;

  /// It refers to `report`. With `as_it_comes`, a pipe of WAV is not read to its end first.
  [[nodiscard]] static Result<Recording> open(const fs::path& input, bool as_it_comes, Report& report,
                                              OnProgress on_progress);

  /// Of samples in memory, which it refers to as well.
  [[nodiscard]] static Result<Recording> of(std::span<const float> samples, AudioFormat format,
                                            Report& report, OnProgress on_progress);

  [[nodiscard]] Result<SpokenLine> hear_offline(const std::optional<Transcript>& transcript);
  [[nodiscard]] Result<void> hear_live(const OnFrame& on_frame);
  [[nodiscard]] Result<void> hear_loudness(LoudnessSync& sync, const OnPulse& on_pulse);
  [[nodiscard]] Result<haptics::Contour> hear_touch(const haptics::SoundToTouchOptions& options);

  [[nodiscard]] AudioFormat format() const { return format_; }
  /// Of what has been heard.
  [[nodiscard]] Time duration() const { return {samples_ / format_.channels * 1'000'000 / format_.rate_hz}; }
  /// As `AudioReader`'s.
  [[nodiscard]] std::optional<fs::path> copy() const { return reader_ ? reader_->copy() : std::nullopt; }

 private:
  Recording(AudioFormat format, Report& report, OnProgress on_progress)
      : format_(format), report_(&report), on_progress_(std::move(on_progress)) {}

  [[nodiscard]] Result<std::span<const float>> next_block();
  [[nodiscard]] Result<void> read(const std::function<void(std::span<const float>)>& on_block);
  template <class Sync, class OnEach>
  [[nodiscard]] Result<void> stream(Sync& sync, const OnEach& on_each);
  void warn_if_silent(bool spoke);

  std::optional<media::AudioReader> reader_;
  std::span<const float> held_;  // If there is no reader.
  AudioFormat format_;
  Report* report_;
  OnProgress on_progress_;
  std::int64_t samples_ = 0;
};

/// For a `meter` whose total is 100, and which outlives the recording's reading.
Recording::OnProgress percentages_for(Meter& meter);

}  // namespace troupe::production
