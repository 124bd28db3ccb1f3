#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "disk/files.hpp"
#include "media/ffmpeg.hpp"
#include "media/frame_writers.hpp"
#include "media/mixer.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr std::string_view purpose = "write MP4";

// yuv420p needs even sides, so an odd one gains a black line. The colour space is stated because players
// would otherwise guess it from the size.
Arguments encoding_arguments(const Image& frame, Time period) {
  const std::int64_t common = std::gcd(period.us, 1'000'000);
  // clang-format off
  return {"-f", "rawvideo", "-pixel_format", "rgb0",
          "-video_size", fmt::format("{}x{}", frame.width, frame.height),
          "-framerate", fmt::format("{}/{}", 1'000'000 / common, period.us / common),
          "-i", "pipe:0",
          "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_inp",
          "-codec:v", "libx264", "-pix_fmt", "yuv420p", "-crf", "16", "-preset", "fast",
          "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
          "-movflags", "+faststart", "-f", "mp4", Ffmpeg::file(0)};
  // clang-format on
}

Arguments dubbing_arguments() {
  // clang-format off
  return {"-f", "mp4", "-i", Ffmpeg::file(0),
          "-f", "s16le", "-ar", std::to_string(mix_rate_hz), "-ac", "2", "-i", "pipe:0",
          "-codec:v", "copy", "-codec:a", "aac", "-b:a", "192k",
          "-movflags", "+faststart", "-f", "mp4", Ffmpeg::file(1)};
  // clang-format on
}

// The pictures are encoded as they come. Sound is added in a second, quick pass, once the length is known.
class Mp4Writer final : public FrameWriter {
 public:
  Mp4Writer(fs::path path, Time period, PendingOutput output, ScratchFile video, Mixer mixer, Report& report)
      : path_(std::move(path)),
        period_(period),
        output_(std::move(output)),
        video_(std::move(video)),
        mixer_(std::move(mixer)),
        report_(report) {}

  Result<void> add(const Image& frame) override {
    if (!encoder_) {
      auto started =
          Ffmpeg::start({path_, purpose, {video_.descriptor()}, encoding_arguments(frame, period_)});
      if (!started) return failure(started.error());
      encoder_ = std::move(*started);
      note_padding(frame);
    }
    length_ += period_;
    return encoder_->send(bytes_of(std::span(frame.pixels)));
  }

  Result<void> finish() override {
    return encoder_->finish().and_then([&] { return mixer_.empty() ? Result<void>() : dub(); }).and_then([&] {
      return deliver();
    });
  }

 private:
  void note_padding(const Image& frame) {
    if (frame.width % 2 == 0 && frame.height % 2 == 0) return;
    report_.items.push_back(
        {.severity = Severity::note,
         .file = path_.string(),
         .cause = fmt::format("MP4 needs even sides, so {} × {} is padded with black to {} × {}", frame.width,
                              frame.height, frame.width + frame.width % 2, frame.height + frame.height % 2)});
  }

  Result<void> dub() {
    Result<ScratchFile> dubbed = ScratchFile::create();
    if (!dubbed) return failure(dubbed.error());
    const auto started =
        Ffmpeg::start({path_, purpose, {video_.descriptor(), dubbed->descriptor()}, dubbing_arguments()});
    if (!started) return failure(started.error());
    Ffmpeg& ffmpeg = **started;
    video_ = std::move(*dubbed);
    return mixer_.play(Mixer::frames_in(length_), [&](std::string_view bytes) { return ffmpeg.send(bytes); })
        .and_then([&] { return ffmpeg.finish(); });
  }

  Result<void> deliver() {
    constexpr std::uint64_t block_bytes = 1 << 20;
    const std::uint64_t size = video_.size();
    if (size == 0) return failure("", "ffmpeg wrote nothing");
    std::string block;
    for (std::uint64_t offset = 0; offset < size; offset += block.size()) {
      block.resize(std::min(block_bytes, size - offset));
      Result<void> copied = video_.read(offset, std::as_writable_bytes(std::span(block))).and_then([&] {
        return output_.write(block);
      });
      if (!copied) return copied;
    }
    return output_.commit();
  }

  fs::path path_;
  Time period_;
  Time length_;
  PendingOutput output_;
  ScratchFile video_;
  Mixer mixer_;
  Report& report_;
  std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace

OpenedWriter open_mp4_writer(const fs::path& path, const FrameWriterOptions& options, Report& report) {
  Result<PendingOutput> output = PendingOutput::open(path);
  if (!output) return failure(output.error());
  Result<ScratchFile> video = ScratchFile::create();
  if (!video) return failure(video.error());
  Result<Mixer> mixer = Mixer::load(options.sounds, report);
  if (!mixer) return failure(mixer.error());
  return std::make_unique<Mp4Writer>(path, options.period, std::move(*output), std::move(*video),
                                     std::move(*mixer), report);
}

}  // namespace troupe::media
