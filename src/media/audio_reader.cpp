#include "media/audio_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sndfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>

#include "media/ffmpeg.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/media/sound.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

constexpr int min_rate_hz = 1000;
constexpr int max_rate_hz = 768'000;
constexpr int block_frames = 4096;
constexpr float loudest = 1000;  // Float files may pass full scale, but their sums must stay finite.

// The same sound as floats in Sun's format, which libsndfile reads and which has no limit on its length.
// Playlists are not among the formats allowed, since they would have ffmpeg open other files.
Result<ScratchFile> transcode(const fs::path& path, int descriptor) {
  Result<ScratchFile> plain = ScratchFile::create();
  if (!plain) return plain;
  const Result<void> done = Ffmpeg::run(
      {.subject = path,
       .purpose = "read it as audio",
       .files = {descriptor, plain->descriptor()},
       .arguments = {"-protocol_whitelist", "file", "-format_whitelist",
                     "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,matroska,mov,mp3,mpegts,ogg,w64,wav,wv",
                     "-i", Ffmpeg::file(0), "-vn", "-codec:a", "pcm_f32be", "-f", "au", Ffmpeg::file(1)}});
  if (!done) return failure(done.error());
  return plain;
}

}  // namespace

void AudioReader::Closer::operator()(SNDFILE* decoder) const {
  sf_close(decoder);
}

Result<AudioReader> AudioReader::open(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status {};
  if (!file || ::fstat(file.number(), &status) != 0) return system_failure(path, "cannot be read", errno);
  if (!S_ISREG(status.st_mode)) return file_failure(path, "is a folder, pipe or device, not an audio file");
  if (status.st_size == 0) return file_failure(path, "is empty");

  AudioReader reader;
  reader.path_ = path;
  if (!reader.start_decoder(file.number())) {
    const Result<ScratchFile> plain = transcode(path, file.number());
    if (!plain) return failure(plain.error());
    if (!reader.start_decoder(plain->descriptor()))
      return file_failure(path, "holds no sound that can be read");
  }
  if (reader.rate_hz_ < min_rate_hz || reader.rate_hz_ > max_rate_hz) {
    return file_failure(path, fmt::format("has a rate of {} Hz, outside the limits of {} to {}",
                                          reader.rate_hz_, min_rate_hz, max_rate_hz));
  }
  reader.block_.resize(static_cast<std::size_t>(block_frames) * reader.channels_);
  return reader;
}

bool AudioReader::start_decoder(int descriptor) {
  SF_INFO info{};
  decoder_.reset(sf_open_fd(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0), SFM_READ, &info, SF_TRUE));
  rate_hz_ = info.samplerate;
  channels_ = info.channels;
  return decoder_ != nullptr;
}

Result<std::span<const float>> AudioReader::next() {
  const sf_count_t frames = sf_readf_float(decoder_.get(), block_.data(), block_frames);
  frames_read_ += frames;
  if (sf_error(decoder_.get()) != SF_ERR_NO_ERROR) {
    return file_failure(path_, fmt::format("is damaged after {} ms", frames_read_ * 1000 / rate_hz_));
  }
  if (milliseconds(frames_read_ * 1000 / rate_hz_) > limits::timeline_length) {
    return file_failure(path_,
                        fmt::format("is longer than the limit of {}", to_string(limits::timeline_length)));
  }
  const auto samples = std::span(block_).first(static_cast<std::size_t>(frames * channels_));
  for (float& sample : samples) sample = std::isnan(sample) ? 0 : std::clamp(sample, -loudest, loudest);
  return samples;
}

Result<Audio> read_audio(const fs::path& path) {
  constexpr std::size_t max_mib = 1024;
  Result<AudioReader> reader = AudioReader::open(path);
  if (!reader) return failure(reader.error());
  Audio audio{.rate_hz = reader->rate_hz(), .channels = reader->channels()};
  for (;;) {
    const Result<std::span<const float>> block = reader->next();
    if (!block) return failure(block.error());
    if (block->empty()) return audio;
    if ((audio.samples.size() + block->size()) * sizeof(float) > max_mib << 20) {
      return file_failure(path, fmt::format("decodes to more than the limit of {} MiB", max_mib));
    }
    audio.samples.insert(audio.samples.end(), block->begin(), block->end());
  }
}

}  // namespace troupe::media
