#include "base/wav.hpp"

#include <cmath>
#include <cstring>

#include "base/bytes.hpp"
#include "base/downmix.hpp"

namespace troupe {
namespace {

constexpr std::uint32_t whole_numbers = 1;
constexpr std::uint32_t floats = 3;
constexpr std::uint32_t extensible = 0xfffe;

float next_sample(ByteReader& data, std::uint32_t encoding, std::uint32_t size) {
  const std::uint32_t bits = data.little(size);
  if (encoding == floats) {
    float sample = 0;
    std::memcpy(&sample, &bits, sizeof sample);
    return std::isfinite(sample) ? std::clamp(sample, -1.0F, 1.0F) : 0;
  }
  if (size == 1) return (static_cast<float>(bits) - 128) / 128;
  return static_cast<float>(static_cast<std::int32_t>(bits << (32 - 8 * size))) / 0x1p31F;
}

}  // namespace

std::optional<std::string_view> riff_chunk(std::string_view file, std::string_view form,
                                           std::string_view id) {
  if (file.size() < 12 || !file.starts_with("RIFF") || file.substr(8, 4) != form) return std::nullopt;
  for (ByteReader in(file.substr(12)); !in.empty();) {
    const std::string_view name = in.take(4);
    const std::string_view content = in.take(in.little(4));
    if (name == id) return content;
    in.take(content.size() % 2);
  }
  return std::nullopt;
}

std::string wav_header(AudioFormat format, std::int64_t frames) {
  constexpr int header_bytes = 44;
  const std::int64_t frame_bytes = std::int64_t{2} * format.channels;
  std::string header = "RIFF";
  append_little_endian(header, header_bytes - 8 + frames * frame_bytes, 4);
  header += "WAVEfmt ";
  append_little_endian(header, 16, 4);  // The size of this chunk.
  append_little_endian(header, whole_numbers, 2);
  append_little_endian(header, format.channels, 2);
  append_little_endian(header, format.rate_hz, 4);
  append_little_endian(header, format.rate_hz * frame_bytes, 4);
  append_little_endian(header, frame_bytes, 2);
  append_little_endian(header, 16, 2);  // Bits per sample.
  header += "data";
  append_little_endian(header, frames * frame_bytes, 4);
  return header;
}

void append_wav_samples(std::string& bytes, std::span<const float> samples) {
  for (const float sample : samples)
    append_little_endian(bytes, std::lrint(32767 * std::clamp(sample, -1.0F, 1.0F)), 2);
}

Result<MonoSound> read_plain_wav(std::string_view file) {
  const auto description = riff_chunk(file, "WAVE", "fmt ");
  const auto content = riff_chunk(file, "WAVE", "data");
  ByteReader in(description.value_or(""));
  std::uint32_t encoding = in.little(2);
  const std::uint32_t channels = in.little(2);
  const auto rate_hz = static_cast<int>(in.little(4));
  in.take(4);
  const std::uint32_t frame_bytes = in.little(2);
  if (encoding == extensible) {
    in.take(10);
    encoding = in.little(2);
  }
  const std::uint32_t size = frame_bytes / std::max(channels, 1U);
  const bool is_plain =
      (encoding == whole_numbers && size >= 1 && size <= 4) || (encoding == floats && size == 4);
  if (!content || !is_plain)
    return failure({}, "it is not an uncompressed WAV file", "save it as 16-bit WAV");
  if (const auto fits = check({rate_hz, static_cast<int>(channels)}); !fits) return failure(fits.error());

  MonoSound sound{rate_hz};
  for (ByteReader data(*content); data.rest().size() >= frame_bytes;) {
    float sum = 0;
    for (std::uint32_t channel = 0; channel < channels; ++channel) sum += next_sample(data, encoding, size);
    sound.samples.push_back(sum / static_cast<float>(channels));
  }
  return sound;
}

}  // namespace troupe
