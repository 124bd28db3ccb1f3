#include "media/audio_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sndfile.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cmath>

#include "media/ffmpeg.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/media/sound.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

constexpr int frames_per_read = 4096;
constexpr float loudest = 1000;  // Float files may pass full scale, but their sums must stay finite.

// The same sound as floats in Sun's format, which libsndfile reads and which has no limit on its length.
// Sound that starts after the picture gets silence in front.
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
                     "-i", Ffmpeg::file(0), "-vn", "-t",
                     std::to_string(limits::timeline_length / 1000_ms + 1), "-af",
                     "aresample=async=1:first_pts=0", "-codec:a", "pcm_f32be", "-f", "au", Ffmpeg::file(1)}});
  if (!done) return failure(done.error());
  return plain;
}

// The first bytes of a pipe or socket can be looked at without being taken from it.
bool begins_as_wav(int stream) {
  std::string start(4, '\0');
  ssize_t size = ::recv(stream, start.data(), start.size(), MSG_PEEK);
  if (std::array<int, 2> ends{}; size < 0 && ::pipe2(ends.data(), O_CLOEXEC) == 0) {
    const Descriptor out(ends[0]);
    const Descriptor in(ends[1]);
    if (::tee(stream, in.number(), start.size(), 0) > 0)
      size = ::read(out.number(), start.data(), start.size());
  }
  return size > 0 && std::string_view("RIFF").starts_with(start.substr(0, size));
}

Result<ScratchFile> copy_of(int descriptor, const fs::path& path) {
  constexpr std::uint64_t max_gib = 32;  // A day of CD audio is 14.
  Result<ScratchFile> copy = ScratchFile::create();
  std::string block(std::size_t{1} << 16, '\0');
  while (copy) {
    const ssize_t size = ::read(descriptor, block.data(), block.size());
    if (size == 0) break;
    if (size < 0 && errno != EINTR) return system_failure(path, "cannot be read", errno);
    if (copy->size() > max_gib << 30)
      return file_failure(path, fmt::format("is larger than the limit of {} GiB", max_gib));
    if (const auto added = copy->append({block.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))});
        !added)
      return failure(added.error());
  }
  return copy;
}

tl::unexpected<Diagnostic> too_long(const fs::path& path) {
  return file_failure(
      path, fmt::format("is longer than the limit of {} hours", limits::timeline_length / 3'600'000_ms));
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
  return open(file, path, false);
}

Result<AudioReader> AudioReader::open(const Descriptor& file, const fs::path& path, bool as_it_comes) {
  struct stat status {};
  if (!file || ::fstat(file.number(), &status) != 0) return system_failure(path, "cannot be read", errno);
  if (S_ISCHR(status.st_mode) || S_ISDIR(status.st_mode))
    return file_failure(path, "is a folder, terminal or device, not audio");
  AudioReader reader;
  reader.path_ = path;
  reader.is_piped_ = as_it_comes && !S_ISREG(status.st_mode) && begins_as_wav(file.number());
  if (!reader.is_piped_ && !S_ISREG(status.st_mode)) {
    Result<ScratchFile> copy = copy_of(file.number(), path);
    if (!copy) return failure(copy.error());
    reader.copy_ = std::move(*copy);
  }
  if (reader.copy_ ? reader.copy_->size() == 0 : !reader.is_piped_ && status.st_size == 0)
    return file_failure(path, "is empty");
  return reader.start(reader.copy_ ? reader.copy_->descriptor() : file.number()).map([&] {
    return std::move(reader);
  });
}

Result<void> AudioReader::start(int descriptor) {
  std::optional<ScratchFile> transcoded;
  if (!start_decoder(descriptor)) {
    if (is_piped_)
      return file_failure(path_, "is a kind of WAV that cannot be read as it arrives",
                          "save it as a file first");
    Result<ScratchFile> plain = transcode(path_, descriptor);
    if (!plain)
      return file_failure(
          path_, plain.error().cause,
          copy_ && plain.error().remedy.empty() ? "bare samples need a WAV header" : plain.error().remedy);
    descriptor = transcoded.emplace(std::move(*plain)).descriptor();
    if (!start_decoder(descriptor)) return file_failure(path_, "holds no sound that can be read");
  }
  if (rate_hz_ < limits::min_audio_rate_hz || rate_hz_ > limits::max_audio_rate_hz) {
    return file_failure(path_, fmt::format("has a rate of {} Hz, outside the limits of {} to {}", rate_hz_,
                                           limits::min_audio_rate_hz, limits::max_audio_rate_hz));
  }
  if (has_sound_past_the_limit(descriptor)) return too_long(path_);
  // A read from a pipe waits until its block is full.
  block_.resize(static_cast<std::size_t>(is_piped_ ? rate_hz_ / 100 : frames_per_read) * channels_);
  return {};
}

bool AudioReader::start_decoder(int descriptor) {
  if (!is_piped_) ::lseek(descriptor, 0, SEEK_SET);
  SF_INFO info{};
  decoder_.reset(sf_open_fd(::fcntl(descriptor, F_DUPFD_CLOEXEC, 0), SFM_READ, &info, SF_TRUE));
  rate_hz_ = info.samplerate;
  channels_ = info.channels;
  frames_expected_ = info.frames;
  container_ = info.format & SF_FORMAT_TYPEMASK;
  return decoder_ != nullptr;
}

// A header's length may be a guess or be damaged, so it is not believed. Looking starts the decoder afresh.
bool AudioReader::has_sound_past_the_limit(int descriptor) {
  if (is_piped_ || frames_expected_ == SF_COUNT_MAX || frames_expected_ <= most_frames()) return false;
  std::vector<float> frame(channels_);
  const bool has_sound = sf_seek(decoder_.get(), most_frames(), SF_SEEK_SET) >= 0 &&
                         sf_readf_float(decoder_.get(), frame.data(), 1) == 1;
  return has_sound || !start_decoder(descriptor);
}

std::int64_t AudioReader::most_frames() const {
  return rate_hz_ * (limits::timeline_length / 1000_ms);
}

Result<std::span<const float>> AudioReader::next() {
  const sf_count_t frames = sf_readf_float(decoder_.get(), block_.data(), std::ssize(block_) / channels_);
  frames_read_ += frames;
  if (sf_error(decoder_.get()) != SF_ERR_NO_ERROR) {
    return file_failure(path_, fmt::format("is damaged after {} ms", frames_read_ * 1000 / rate_hz_));
  }
  if (frames_read_ > most_frames()) return too_long(path_);
  const auto samples = std::span(block_).first(static_cast<std::size_t>(frames * channels_));
  for (float& sample : samples) {
    if (std::abs(sample) < 0.99F) continue;
    ++(std::isfinite(sample) ? clipped_ : not_finite_);
    sample = std::isfinite(sample) ? std::clamp(sample, -loudest, loudest) : 0;
  }
  return samples;
}

double AudioReader::progress() const {
  return frames_read_ < frames_expected_
             ? static_cast<double>(frames_read_) / static_cast<double>(frames_expected_)
             : 1;
}

bool AudioReader::is_cut_short() const {
  const bool has_length = frames_expected_ != SF_COUNT_MAX;
  if (container_ == SF_FORMAT_FLAC) return has_length && frames_read_ < frames_expected_;
  // An MP3 that does not state its length has it estimated.
  if (container_ == SF_FORMAT_MPEG)
    return has_length && frames_read_ < frames_expected_ - frames_expected_ / 20;
  if (container_ == SF_FORMAT_OGG) return !has_length;  // Its last page gives that.
  if (is_piped_ || copy_) return false;  // What writes WAV to a pipe cannot know the length, and guesses.
  // libsndfile shortens the length to fit the file, and says so only in its log.
  std::string log(4096, '\0');
  sf_command(decoder_.get(), SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size()));
  const auto is_shortened = [&](std::string_view chunk) {
    const std::size_t start = log.find(chunk);
    return start != std::string::npos && log.find("(should be", start) < log.find('\n', start + 1);
  };
  if (container_ == SF_FORMAT_RF64) return false;  // It says the same of a size field that RF64 does not use.
  return is_shortened("\ndata : ") || is_shortened("SSND : ");
}

void AudioReader::warn_of_flaws(Report& report) const {
  const auto warn = [&](std::string cause) {
    report.items.push_back({Severity::warning, path_.string(), "", std::move(cause)});
  };
  if (is_cut_short()) warn(fmt::format("it is cut short, after {} ms", frames_read_ * 1000 / rate_hz_));
  if (not_finite_ > 0) warn(fmt::format("{} of its samples are not finite numbers", not_finite_));
  const std::int64_t clipped_percent = 100 * clipped_ / std::max<std::int64_t>(1, frames_read_ * channels_);
  if (clipped_percent > 0)
    warn(fmt::format("it is clipped: {}% of its samples reach full scale", clipped_percent));
}

std::optional<fs::path> AudioReader::copy() const {
  return copy_ ? std::optional<fs::path>(fmt::format("/dev/fd/{}", copy_->descriptor())) : std::nullopt;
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

Result<PeakPyramid> read_peaks(const fs::path& path) {
  Result<AudioReader> reader = AudioReader::open(path);
  if (!reader) return failure(reader.error());
  PeakPyramid peaks(reader->rate_hz(), reader->channels());
  for (;;) {
    const Result<std::span<const float>> block = reader->next();
    if (!block) return failure(block.error());
    if (block->empty()) return peaks;
    peaks.push(*block);
  }
}

}  // namespace troupe::media
