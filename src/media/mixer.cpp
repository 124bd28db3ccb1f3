#include "media/mixer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "base/bytes.hpp"
#include "base/wav.hpp"
#include "disk/files.hpp"
#include "media/audio_reader.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t block_frames = Mixer::Reader::block_frames;
using Block = Mixer::Reader::Block;

// Mono goes to both sides, as do any channels past the first two, 3 dB down.
void to_stereo(std::span<const float> samples, std::size_t channels, std::vector<Stereo>& out) {
  out.clear();
  for (; !samples.empty(); samples = samples.subspan(channels)) {
    float others = 0;
    for (std::size_t channel = 2; channel < channels; ++channel) others += 0.7071F * samples[channel];
    out.push_back({samples[0] + others, samples[channels > 1 ? 1 : 0] + others});
  }
}

// Appends as much of `file` as can be read, at the mix's rate. Only a fault of `store` is a failure.
Result<void> decode_into(const ScratchFile& store, const fs::path& file, Report& report) {
  Result<AudioReader> reader = AudioReader::open(file);
  if (!reader) {
    warn_of(report, reader.error(), "it is silent");
    return {};
  }
  Resampler resampler(reader->rate_hz(), mix_rate_hz);
  std::vector<Stereo> in;
  std::vector<Stereo> out;
  do {
    const Result<std::span<const float>> block = reader->next();
    if (!block) warn_of(report, block.error(), "the rest is silent");
    to_stereo(block.value_or(std::span<const float>()), static_cast<std::size_t>(reader->channels()), in);
    out.clear();
    resampler.feed(in, out);
    if (Result<void> stored = store.append(bytes_of(std::span(out))); !stored) return stored;
  } while (!in.empty());
  return {};
}

float safe_gain(const Block& block) {
  constexpr float ceiling = 0.98F;
  float peak = ceiling;
  for (const Stereo frame : block) peak = std::max({peak, std::abs(frame.left), std::abs(frame.right)});
  return ceiling / peak;
}

constexpr std::int64_t max_wav_hours = 6;  // Its sizes are 32 bits.

}  // namespace

std::int16_t as_16_bits(float sample) {
  return static_cast<std::int16_t>(std::lrint(std::clamp(sample * 32768, -32768.0F, 32767.0F)));
}

std::int64_t Mixer::frames_in(Time time) {
  return std::llround(time.seconds() * mix_rate_hz);
}

Result<Mixer> Mixer::load(std::span<const PlacedSound> sounds, Report& report) {
  constexpr double max_volume = 1000;
  Result<ScratchFile> store = ScratchFile::create();
  if (!store) return failure(store.error());
  Mixer mixer(std::move(*store));
  const auto stored_frames = [&] { return static_cast<std::int64_t>(mixer.store_.size() / sizeof(Stereo)); };

  std::map<fs::path, Voice> decoded;
  for (const PlacedSound& sound : sounds) {
    const auto [entry, is_new] = decoded.try_emplace(sound.file);
    Voice& whole = entry->second;
    if (is_new) {
      whole.stored = stored_frames();
      if (const Result<void> done = decode_into(mixer.store_, sound.file, report); !done)
        return failure(done.error());
      whole.length = stored_frames() - whole.stored;
    }
    const std::int64_t skipped = frames_in(std::max(sound.skipped, Time{}));
    const std::int64_t start = frames_in(sound.time) + skipped;
    const Voice voice{
        .start = start,
        .stored = whole.stored + skipped,
        .length = std::min(whole.length - skipped, frames_in(sound.cut) - start),
        .volume = sound.volume > 0 ? static_cast<float>(std::min(sound.volume, max_volume)) : 0};
    if (voice.length > 0) mixer.voices_.push_back(voice);
  }
  std::stable_sort(mixer.voices_.begin(), mixer.voices_.end(),
                   [](const Voice& a, const Voice& b) { return a.start < b.start; });
  return mixer;
}

std::int64_t Mixer::end() const {
  std::int64_t last = 0;
  for (const Voice& voice : voices_) last = std::max(last, voice.start + voice.length);
  return last;
}

Result<void> Mixer::add(const Voice& voice, std::int64_t block_start, std::span<Stereo> block) const {
  const std::int64_t from = std::max(voice.start, block_start);
  const std::int64_t count = std::min(voice.start + voice.length, block_start + block_frames) - from;
  Block samples;
  const auto offset = static_cast<std::uint64_t>(voice.stored + from - voice.start) * sizeof(Stereo);
  Result<void> read = store_.read(offset, std::as_writable_bytes(std::span(samples).first(count)));
  for (std::int64_t i = 0; i < count; ++i) {
    block[from - block_start + i].left += voice.volume * samples[i].left;
    block[from - block_start + i].right += voice.volume * samples[i].right;
  }
  return read;
}

void Mixer::cut_at(std::int64_t frame) {
  for (Voice& voice : voices_) voice.length = std::min(voice.length, frame - voice.start);
  std::erase_if(voices_, [](const Voice& voice) { return voice.length <= 0; });
}

Result<void> Mixer::Reader::mix_ahead() {
  const std::int64_t start = std::exchange(mixed_, mixed_ + block_frames);
  const std::vector<Voice>& voices = mixer_->voices_;
  for (; waiting_ < voices.size() && voices[waiting_].start < mixed_; ++waiting_)
    sounding_.push_back(voices[waiting_]);
  std::erase_if(sounding_, [&](const Voice& voice) { return voice.start + voice.length <= start; });
  ahead_ = {};
  for (const Voice& voice : sounding_) {
    if (Result<void> added = mixer_->add(voice, start, ahead_); !added) return added;
  }
  return {};
}

Result<Block> Mixer::Reader::next() {
  constexpr float recovery = 1.03F;  // Per block: 6 dB in about a quarter of a second.
  if (const Result<void> mixed = mixed_ == 0 ? mix_ahead() : Result<void>(); !mixed)
    return failure(mixed.error());
  Block block = ahead_;
  if (const Result<void> mixed = mix_ahead(); !mixed) return failure(mixed.error());
  const float from = std::min(gain_, safe_gain(block));
  gain_ = std::min({from * recovery, safe_gain(block), safe_gain(ahead_)});
  for (std::size_t i = 0; i < block.size(); ++i) {
    const float gain = from + (gain_ - from) * static_cast<float>(i) / block_frames;
    block[i] = {block[i].left * gain, block[i].right * gain};
  }
  return block;
}

Result<void> Mixer::play(std::int64_t frames, const Sink& sink) const {
  constexpr std::size_t batch_bytes = 1 << 16;
  Reader reader(*this);
  std::string bytes;
  for (std::int64_t start = 0; start < frames; start += block_frames) {
    const Result<Block> block = reader.next();
    if (!block) return failure(block.error());
    for (const Stereo frame : std::span(*block).first(std::min(block_frames, frames - start))) {
      append_little_endian(bytes, as_16_bits(frame.left), 2);
      append_little_endian(bytes, as_16_bits(frame.right), 2);
    }
    if (bytes.size() < batch_bytes) continue;
    if (Result<void> sent = sink(bytes); !sent) return sent;
    bytes.clear();
  }
  return sink(bytes);
}

Result<void> write_mix(const fs::path& output, std::span<const PlacedSound> sounds, Time length,
                       Report& report) {
  Result<PendingOutput> file = PendingOutput::open(output);
  if (!file) return failure(file.error());
  const Result<Mixer> mixer = Mixer::load(sounds, report);
  if (!mixer) return failure(mixer.error());
  const std::int64_t frames = std::max(Mixer::frames_in(length), mixer->end());
  if (frames > max_wav_hours * 3600 * mix_rate_hz) {
    return file_failure(output,
                        fmt::format("would be longer than a WAV file's limit of {} hours", max_wav_hours));
  }
  return file->write(wav_header({mix_rate_hz, 2}, frames))
      .and_then(
          [&] { return mixer->play(frames, [&](std::string_view bytes) { return file->write(bytes); }); })
      .and_then([&] { return file->commit(); });
}

}  // namespace troupe::media
