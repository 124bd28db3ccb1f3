#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "media/mix.hpp"
#include "troupe/base/diagnostic.hpp"
#include "troupe/base/image.hpp"
#include "troupe/base/time.hpp"

namespace troupe::media {

enum class FrameFormat {
  gif,  ///< Loops for ever. Frames that would show for under 20 ms are left out, as viewers slow them down.
  png,  ///< One file per frame: `%d` or `%04d` in the path is its number, from 0. Without that, one frame
        ///< only.
  mp4,  ///< H.264, through the `ffmpeg` program.
};

/// From "gif", "png" or "mp4", in any letter case, with or without an extension's dot.
std::optional<FrameFormat> frame_format_named(std::string_view name);

struct FrameWriterOptions {
  std::optional<FrameFormat> format;  ///< Without it, the path's extension decides.
  Time period = milliseconds(33);
  std::vector<PlacedSound> sounds;  ///< MP4 only. The sound track ends with the last frame.
};

/// Writes frames of one size as they come; alpha is ignored. No output appears or changes until `finish`
/// succeeds. After a failure, only destruction is left.
class FrameWriter {
 public:
  /// `report` must outlive the writer. It hears of sounds that cannot be read, of an MP4's odd side being
  /// padded, and of PNG frames that an earlier, longer run left after the last.
  [[nodiscard]] static Result<std::unique_ptr<FrameWriter>> open(const std::filesystem::path& path,
                                                                 const FrameWriterOptions& options,
                                                                 Report& report);
  virtual ~FrameWriter() = default;

  [[nodiscard]] virtual Result<void> add(const Image& frame) = 0;
  [[nodiscard]] virtual Result<void> finish() = 0;
};

}  // namespace troupe::media
