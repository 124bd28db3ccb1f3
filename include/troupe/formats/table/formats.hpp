#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/file_reader.hpp"
#include "troupe/formats/common/options.hpp"
#include "troupe/score/score.hpp"

// Bytes to and from a score, in any format. Formats go by their command-line names, such as "vector-bin", or
// by their platform's, such as "ios".

namespace troupe {

struct Imported {
  std::string_view format;
  Score score;
};

/// Recognises the format by content. A clip that cannot be read is an error in `report`, and the others are
/// returned; the result fails only if nothing could be read. `beside` reads a glTF file's buffers.
[[nodiscard]] Result<Imported> read_score(std::string_view bytes, Report& report,
                                          const FileReader& beside = {});

/// `name` is for the clip of a format that gives it none, such as AHAP. It is usually the file's stem.
[[nodiscard]] Result<Imported> read_score(std::string_view bytes, Report& report, const FileReader& beside,
                                          std::string_view name);

/// `format` is a name, or an extension with its dot. Only an extension can choose among a format's
/// containers:
/// ".gltf" is JSON, while "gltf", ".glb" and ".vrm" are binary.
/// Whatever the format drops or approximates is listed in `report`.
[[nodiscard]] Result<std::string> write_score(const Score& score, std::string_view format,
                                              const ExportOptions& options, Report& report);

/// Adds to `report` all that a device would reject (errors), or clamp or skip (warnings). A file already in
/// one of the target's formats is judged as it stands, and any other as it would be exported. `target` is a
/// format, or "vector" for both of Vector's. Fails if the file cannot be read or the target is unknown.
[[nodiscard]] Result<void> check_for_target(std::string_view bytes, std::string_view target,
                                            const ExportOptions& options, Report& report,
                                            const FileReader& beside = {});
/// `name` is as for `read_score`.
[[nodiscard]] Result<void> check_for_target(std::string_view bytes, std::string_view target,
                                            const ExportOptions& options, Report& report,
                                            const FileReader& beside, std::string_view name);

struct FormatInfo {
  std::string_view name;
  std::string_view extension;  ///< With its dot, in lower case.
  bool writable = false;
  bool one_clip_per_file = false;  ///< Its device loads only one clip from a file.
  bool readable = true;
  bool touch_only = false;  ///< It holds a score's touch, and none of its motion.
};

/// A format with several extensions is listed once for each, the usual one first. To write what an entry
/// stands for, give its `extension` to `write_score`.
std::vector<FormatInfo> formats();

/// What `check_for_target` accepts, but for the names of platforms.
std::vector<std::string_view> targets();

}  // namespace troupe
