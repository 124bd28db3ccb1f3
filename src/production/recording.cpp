#include "production/recording.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "base/downmix.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/speech/live_lip_sync.hpp"
#include "troupe/speech/offline_lip_sync.hpp"

namespace troupe::production {

fs::path name_of_input(const fs::path& input) {
  return input.native() == standard_input ? "standard input" : input;
}

Result<Recording> Recording::open(const fs::path& input, bool as_it_comes, Report& report,
                                  OnProgress on_progress) {
  const fs::path name = name_of_input(input);
  const Descriptor file(input.native() == standard_input ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                         : ::open(input.c_str(), O_RDONLY | O_CLOEXEC));
  return media::AudioReader::open(file, name, as_it_comes).map([&](media::AudioReader&& reader) {
    Recording recording({reader.rate_hz(), reader.channels()}, report, std::move(on_progress));
    recording.reader_ = std::move(reader);
    return recording;
  });
}

Result<Recording> Recording::of(std::span<const float> samples, AudioFormat format, Report& report,
                                OnProgress on_progress) {
  if (auto checked = check(format); !checked) return failure(checked.error());
  if (std::ssize(samples) / format.channels / format.rate_hz > limits::timeline_length / 1000_ms)
    return failure({}, "the audio is past the limit of 24 hours");
  Recording recording(format, report, std::move(on_progress));
  recording.held_ = samples;
  return recording;
}

Result<std::span<const float>> Recording::next_block() {
  if (reader_) return reader_->next();
  constexpr std::size_t frames_per_block = 4096;
  const std::span<const float> left = held_.subspan(samples_);
  return left.first(std::min(left.size(), frames_per_block * format_.channels));
}

Result<void> Recording::read(const std::function<void(std::span<const float>)>& on_block) {
  for (;;) {
    const Result<std::span<const float>> block = next_block();
    if (!block) {
      const bool is_too_long = duration() + 5000_ms > limits::timeline_length;
      if (samples_ == 0 || is_too_long) return failure(block.error());
      warn_of(*report_, block.error(), "only what comes before is used");
      return {};
    }
    if (block->empty()) break;
    samples_ += std::ssize(*block);
    on_block(*block);
    on_progress_(reader_ ? reader_->progress()
                         : static_cast<double>(samples_) / static_cast<double>(held_.size()));
  }
  if (reader_) reader_->warn_of_flaws(*report_);
  return {};
}

void Recording::warn_if_silent(bool spoke) {
  if (!spoke)
    report_->warn({}, samples_ == 0 ? "it holds no samples" : "no voice was heard, so the mouth rests");
}

template <class Sync, class OnEach>
Result<void> Recording::stream(Sync& sync, const OnEach& on_each) {
  bool spoke = false;
  const auto give = [&](const auto& next) {
    while (const auto each = next()) {
      spoke = spoke || each->speaking;
      on_each(*each);
    }
  };
  return read([&](std::span<const float> block) { give([&] { return sync.next(block); }); }).map([&] {
    give([&] { return sync.drain(); });
    warn_if_silent(spoke);
  });
}

Result<void> Recording::hear_live(const OnFrame& on_frame) {
  return LiveLipSync::create(format()).and_then([&](LiveLipSync&& sync) { return stream(sync, on_frame); });
}

Result<void> Recording::hear_loudness(LoudnessSync& sync, const OnPulse& on_pulse) {
  return stream(sync, on_pulse);
}

Result<SpokenLine> Recording::hear_offline(const std::optional<Transcript>& transcript) {
  Result<OfflineLipSync> sync = OfflineLipSync::create(format());
  if (!sync) return failure(sync.error());
  return read([&](std::span<const float> block) { sync->push(block); }).map([&] {
    SpokenLine line = transcript
                          ? std::move(*sync).finish(transcript->bytes, transcript->dictionary, *report_)
                          : std::move(*sync).finish();
    warn_if_silent(std::any_of(line.frames.begin(), line.frames.end(),
                               [](const MouthFrame& each) { return each.speaking; }));
    return line;
  });
}

Result<haptics::Contour> Recording::hear_touch(const haptics::SoundToTouchOptions& options) {
  return haptics::SoundToTouch::create(format(), options).and_then([&](haptics::SoundToTouch&& listener) {
    return read([&](std::span<const float> block) { listener.push(block); }).map([&] {
      return std::move(listener).finish();
    });
  });
}

Recording::OnProgress percentages_for(Meter& meter) {
  return [&meter, shown = 0](double part) mutable {
    const int percent = static_cast<int>(100 * part);
    meter.step(percent - std::exchange(shown, percent));
  };
}

}  // namespace troupe::production
