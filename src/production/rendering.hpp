#pragma once

#include <functional>
#include <optional>
#include <string>

#include "media/frame_writer.hpp"
#include "production/take.hpp"
#include "troupe/base/image.hpp"

// A take's pictures, sound and touch, as files.

namespace troupe::production {

/// What a take is rendered as.
struct Medium {
  std::string name;                            ///< Its extension, with no dot.
  std::optional<media::FrameFormat> pictures;  ///< Empty for a WAV.
};

/// The one that the arguments' format names, or else their output's extension. A folder gets GIFs.
[[nodiscard]] Result<Medium> medium_of(const RenderArguments& arguments);

/// Fails if the output is one of the inputs, and warns if its extension is another format's.
[[nodiscard]] Result<void> check_output(const RenderArguments& arguments, const Medium& medium,
                                        Listener& listener);

/// What it has to say is told. It never replaces a file that the take plays.
[[nodiscard]] Result<void> write_take(const Take& take, const RenderArguments& arguments,
                                      const Medium& medium, const fs::path& output, Assets& assets,
                                      Listener& listener);

/// Gives `on_picture` each frame in turn, until it fails.
using OnPicture = std::function<Result<void>(const Image&)>;
[[nodiscard]] Result<void> paint_take(const Take& take, const RenderArguments& arguments, Assets& assets,
                                      Listener& listener, const OnPicture& on_picture);

}  // namespace troupe::production
