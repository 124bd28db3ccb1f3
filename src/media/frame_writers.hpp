#pragma once

#include <filesystem>
#include <memory>

#include "media/frame_writer.hpp"

// One writer for each format. `FrameWriter::open` sees to it that they are given at least one frame, all of
// one size and within the limits, and nothing more after a failure.

namespace troupe::media {

using OpenedWriter = Result<std::unique_ptr<FrameWriter>>;

OpenedWriter open_gif_writer(const std::filesystem::path& path, Time period);
OpenedWriter open_png_writer(const std::filesystem::path& pattern, Report& report);
OpenedWriter open_mp4_writer(const std::filesystem::path& path, const FrameWriterOptions& options,
                             Report& report);

}  // namespace troupe::media
