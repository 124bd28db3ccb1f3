#include <fmt/format.h>

#include <utility>
#include <vector>

#include "disk/files.hpp"
#include "disk/system.hpp"
#include "media/frame_writers.hpp"
#include "media/png.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

// A path with a place for a number. That is its last `%d` or `%0Nd`; any other per cent sign is itself.
class NumberedPath {
 public:
  explicit NumberedPath(const fs::path& pattern) : before_(pattern.string()) {
    constexpr std::size_t max_width_digits = 2;
    const std::string text = before_;
    for (std::size_t sign = text.find('%'); sign != std::string::npos; sign = text.find('%', sign + 1)) {
      const std::size_t end = text.find_first_not_of("0123456789", sign + 1);
      if (end == std::string::npos || text[end] != 'd' || end - sign - 1 > max_width_digits + 1) continue;
      before_ = text.substr(0, sign);
      after_ = text.substr(end + 1);
      width_ = std::stoi("0" + text.substr(sign + 1, end - sign - 1));
    }
  }

  [[nodiscard]] bool is_numbered() const { return width_.has_value(); }

  [[nodiscard]] fs::path at(std::size_t number) const {
    return width_ ? fmt::format("{}{:0>{}}{}", before_, number, *width_, after_) : before_;
  }

 private:
  std::string before_;
  std::string after_;
  std::optional<int> width_;
};

// Frames wait in a working file, so that a run that is stopped leaves none behind.
class PngWriter final : public FrameWriter {
 public:
  PngWriter(NumberedPath paths, PendingOutput first, ScratchFile spool, Report& report)
      : paths_(std::move(paths)), spool_(std::move(spool)), report_(report) {
    outputs_.push_back(std::move(first));
  }
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;

  // The first made the folder, which it can remove only once the others are gone.
  ~PngWriter() override {
    while (!outputs_.empty()) outputs_.pop_back();
  }

  Result<void> add(const Image& frame) override {
    if (!paths_.is_numbered() && !sizes_.empty()) {
      return failure("", "a PNG file holds one frame",
                     "put %04d in the name, as in frames/%04d.png, or give --from and --until the same time");
    }
    Image opaque = frame;
    for (Rgba& pixel : opaque.pixels) pixel.a = 255;
    return encode_png(opaque).and_then([&](const std::string& bytes) {
      sizes_.push_back(bytes.size());
      return spool_.append(bytes);
    });
  }

  Result<void> finish() override {
    std::uint64_t offset = 0;
    for (std::size_t number = 0; number < sizes_.size(); offset += sizes_[number++]) {
      if (Result<void> written = write_frame(number, offset); !written) return written;
    }
    for (PendingOutput& output : outputs_) {
      if (Result<void> committed = output.commit(); !committed) return committed;
    }
    if (paths_.is_numbered()) warn_of_stale_frames();
    return {};
  }

 private:
  // A program that reads the frames by number would run on into them.
  void warn_of_stale_frames() {
    const std::size_t first = sizes_.size();
    std::size_t end = first;
    for (std::error_code ignored; fs::is_regular_file(paths_.at(end), ignored);) ++end;
    if (end == first) return;
    report_.items.push_back(
        {.severity = Severity::warning,
         .file = paths_.at(first).string(),
         .cause = fmt::format(
             "{} left from an earlier, longer render",
             end - first == 1 ? "this frame is" : fmt::format("the {} frames from here on are", end - first)),
         .remedy = "remove what is left over, or render into an empty folder"});
  }

  Result<void> write_frame(std::size_t number, std::uint64_t offset) {
    if (number > 0) {
      Result<PendingOutput> output = PendingOutput::open(paths_.at(number));
      if (!output) return failure(output.error());
      outputs_.push_back(std::move(*output));
    }
    std::string bytes(sizes_[number], '\0');
    return spool_.read(offset, std::as_writable_bytes(std::span(bytes)))
        .and_then([&] { return outputs_.back().write(bytes); })
        .and_then([&] { return outputs_.back().close(); });
  }

  NumberedPath paths_;
  ScratchFile spool_;
  Report& report_;
  std::vector<std::size_t> sizes_;
  std::vector<PendingOutput> outputs_;
};

}  // namespace

OpenedWriter open_png_writer(const fs::path& pattern, Report& report) {
  NumberedPath paths(pattern);
  Result<PendingOutput> first = PendingOutput::open(paths.at(0));
  if (!first) return failure(first.error());
  Result<ScratchFile> spool = ScratchFile::create();
  if (!spool) return failure(spool.error());
  return std::make_unique<PngWriter>(std::move(paths), std::move(*first), std::move(*spool), report);
}

}  // namespace troupe::media
