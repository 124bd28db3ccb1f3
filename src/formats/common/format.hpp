#pragma once

#include <string>
#include <string_view>

#include "troupe/base/file_reader.hpp"
#include "troupe/base/json.hpp"
#include "troupe/base/limits.hpp"
#include "troupe/formats/common/options.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// A file's content. Text that looks like JSON is parsed once, for all formats.
struct Source {
  std::string_view bytes;
  const Json* json = nullptr;  ///< Null if it is not JSON.
  FileReader beside;
  std::string_view name = "touch";  ///< For a clip that the format does not name.
};

/// One line of the table of formats. Each function means what its namesake in the table's header does.
struct Format {
  std::string_view name;
  std::string_view extension;
  std::string_view target;  ///< Shared by formats for one device, such as "vector".
  bool one_clip_per_file = false;
  bool touch_only = false;
  std::size_t most_bytes = limits::file_bytes;

  /// True for a damaged file of this kind too, so that `read` can say what is wrong with it. Both are null
  /// for a format that is only written.
  bool (*recognises)(const Source& source) = nullptr;
  Result<Score> (*read)(const Source& source, Report& report) = nullptr;
  /// Null for a format that is only read.
  Result<std::string> (*write)(const Score& score, const ExportOptions& options, Report& report) = nullptr;
  /// What the device would make of the file as it stands. Null if no device reads it.
  Result<void> (*check)(const Source& source, const ExportOptions& options, Report& report) = nullptr;
  /// What `write` would lose, and what the device would make of the result. Null if `write` says it all.
  void (*check_export)(const Score& score, const ExportOptions& options, Report& report) = nullptr;
};

}  // namespace troupe
