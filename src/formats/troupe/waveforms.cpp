#include "formats/troupe/waveforms.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/wav.hpp"
#include "haptics/resample.hpp"
#include "score/place.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::troupe_file {
namespace {

/// `room` is for the samples of the whole score, which must fit in its file when it is saved.
Result<void> load(haptics::Waveform& waveform, std::string_view file, std::size_t& room) {
  const Result<MonoSound> sound = read_plain_wav(file);
  if (!sound) return failure(sound.error());
  const auto count = static_cast<std::uint64_t>(sound->samples.size()) * waveform.rate_hz / sound->rate_hz;
  if (std::max<std::uint64_t>(count, sound->samples.size()) > room)
    return failure({}, "it would take the score past the limit of its size", "shorten it");
  room -= std::max<std::size_t>(count, sound->samples.size());
  const int step = waveform.bits == 8 ? 256 : 1;
  waveform.samples = haptics::resampled(sound->samples, sound->rate_hz, waveform.rate_hz, 32768.0 / step);
  for (std::int16_t& sample : waveform.samples)
    sample = static_cast<std::int16_t>(std::clamp(sample * step, -32768, 32768 - step));
  return {};
}

}  // namespace

void load_waveforms(Score& score, const FileReader& beside, Report& report) {
  std::size_t room = limits::file_bytes / 4;
  for (Effect& effect : score.effects) {
    auto* haptic = std::get_if<Haptic>(&effect.shape);
    auto* waveform = haptic != nullptr ? std::get_if<haptics::Waveform>(&haptic->kind) : nullptr;
    if (waveform == nullptr || waveform->path.empty()) continue;
    const Result<std::string> file =
        beside ? beside(waveform->path) : failure({}, "no files can be read here");
    const Result<void> loaded =
        file.and_then([&](const std::string& bytes) { return load(*waveform, bytes, room); });
    if (loaded || (!file && !waveform->samples.empty())) continue;
    report.warn(place_of_effect(effect.name),
                fmt::format("its file {} is not used, so {} ({})", in_quotes(waveform->path),
                            waveform->samples.empty() ? "it is silent" : "its saved samples play",
                            loaded.error().cause),
                loaded.error().remedy);
  }
}

}  // namespace troupe::troupe_file
