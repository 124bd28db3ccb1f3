#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "disk/system.hpp"
#include "formats/pictures/picture_size.hpp"
#include "media/frame_writers.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

constexpr Time min_period = milliseconds(1);
constexpr Time max_period = milliseconds(600'000);  // A GIF's delay ends a little past this.

// The rules that every format shares.
class CheckedWriter final : public FrameWriter {
 public:
  CheckedWriter(fs::path path, std::unique_ptr<FrameWriter> writer)
      : path_(std::move(path)), writer_(std::move(writer)) {}

  Result<void> add(const Image& frame) override {
    return stop_at_failure(check(frame).and_then([&] { return writer_->add(frame); }));
  }

  Result<void> finish() override {
    if (!writer_) return closed();
    Result<void> finished =
        stop_at_failure(size_ ? writer_->finish() : failure("", "there are no frames to write"));
    writer_.reset();
    return finished;
  }

 private:
  Result<void> check(const Image& frame) {
    if (!writer_) return closed();
    const std::pair size(frame.width, frame.height);
    if (!size_) size_ = size;
    if (size == *size_) return pictures::check_picture_size(frame.width, frame.height);
    return failure("", fmt::format("a frame of {} × {} pixels follows frames of {} × {}", frame.width,
                                   frame.height, size_->first, size_->second));
  }

  Result<void> stop_at_failure(Result<void> result) {
    if (result) return result;
    writer_.reset();
    if (result.error().file.empty()) result.error().file = path_.string();
    return result;
  }

  [[nodiscard]] tl::unexpected<Diagnostic> closed() const {
    return file_failure(path_, "is no longer being written");
  }

  fs::path path_;
  std::unique_ptr<FrameWriter> writer_;
  std::optional<std::pair<int, int>> size_;
};

OpenedWriter open_writer(FrameFormat format, const fs::path& path, const FrameWriterOptions& options,
                         Report& report) {
  if (format == FrameFormat::gif) return open_gif_writer(path, options.period);
  if (format == FrameFormat::png) return open_png_writer(path, report);
  return open_mp4_writer(path, options, report);
}

}  // namespace

std::optional<FrameFormat> frame_format_named(std::string_view name) {
  if (name.starts_with('.')) name.remove_prefix(1);
  if (equal_ignoring_case(name, "gif")) return FrameFormat::gif;
  if (equal_ignoring_case(name, "png")) return FrameFormat::png;
  if (equal_ignoring_case(name, "mp4")) return FrameFormat::mp4;
  return std::nullopt;
}

OpenedWriter FrameWriter::open(const fs::path& path, const FrameWriterOptions& options, Report& report) {
  const std::optional<FrameFormat> format =
      options.format ? options.format : frame_format_named(extension_of(path));
  if (!format)
    return file_failure(path, "is not named as a picture or video", "end its name with .gif, .mp4 or .png");
  if (options.period < min_period || options.period > max_period) {
    return file_failure(
        path, fmt::format("a frame of {} is outside the limits of {} to {}", to_string(options.period),
                          to_string(min_period), to_string(max_period)));
  }
  OpenedWriter writer = open_writer(*format, path, options, report);
  if (!writer) return writer;
  return std::make_unique<CheckedWriter>(path, std::move(*writer));
}

}  // namespace troupe::media
