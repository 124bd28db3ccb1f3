#pragma once

#include <filesystem>
#include <string_view>

#include "net/http.hpp"

// What the page's own core cannot do, for want of a native library.

namespace troupe::cli {

/// `{"format", "score", "report"}`, where `score` is the text of a `.troupe` file. `name` is the file's path
/// from `folder`, where any files that it refers to are looked for. It need not be there itself.
net::Response import_score(std::string_view bytes, const std::filesystem::path& folder,
                           std::string_view name);

/// The sound of any audio or video file, as 16-bit WAV.
net::Response decode_sound(std::string_view bytes, std::string_view name);

}  // namespace troupe::cli
