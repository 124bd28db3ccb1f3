#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/audio_format.hpp"
#include "troupe/base/diagnostic.hpp"

// As much of RIFF and WAV as the core needs. The media module reads every other kind of audio.

namespace troupe {

/// What the first chunk called `id` holds, in a RIFF file of this form, such as "WAVE".
std::optional<std::string_view> riff_chunk(std::string_view file, std::string_view form, std::string_view id);

/// For 16-bit samples.
std::string wav_header(AudioFormat format, std::int64_t frames);
void append_wav_samples(std::string& bytes, std::span<const float> samples);

struct MonoSound {
  int rate_hz = 0;
  std::vector<float> samples;
};

/// Reads whole numbers of up to 32 bits, or 32-bit floats, and averages the channels.
[[nodiscard]] Result<MonoSound> read_plain_wav(std::string_view file);

}  // namespace troupe
