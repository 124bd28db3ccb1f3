#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table/file_names.hpp"
#include "production/listener.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::production {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path);

/// Whether `path` is `folder` or lies under it, with links followed.
bool lies_in(const fs::path& path, const fs::path& folder);

/// The nearest folder of this name in or above `input`.
std::optional<fs::path> folder_near(const fs::path& input, std::string_view name);

/// The way to `target` from the folder that `file` is in, with forward slashes.
std::string path_from(const fs::path& file, const fs::path& target);

/// The whole of a file, within the limit of its kind.
[[nodiscard]] Result<std::string> read_input(const fs::path& file);

/// For a clip that has no name but its file's.
std::string clip_name_for(const fs::path& file);

/// Reads what lies in or under the folder of `file`.
FileReader reader_beside(const fs::path& file);

/// By its content.
bool is_midi_file(const fs::path& path);

/// `input` itself, or else the files under it whose extension is that of a format. Fails if there are none.
[[nodiscard]] Result<std::vector<fs::path>> files_in(const fs::path& input, Report& report);

/// Whether a file of a folder, which `read_score` refused with `refusal`, is simply something else: one of
/// the robot's other files, or unrelated JSON or XML, which gets a note.
bool pass_over(const fs::path& file, std::string_view bytes, const Diagnostic& refusal, Report& report);

/// If `file` is named as a world's settings are, a remedy that says what reads those.
std::optional<std::string> hint_for_a_world(const fs::path& file);

struct Document {
  fs::path path;
  std::string_view format;
  Score score;
  bool is_standing_by = false;  ///< It is a character with no clip of its own, and `score` is an empty one.

  [[nodiscard]] bool is_character() const { return format == "gltf" || format == "character"; }
};

/// Reads a file, or each score in a folder, passing over groups and the like. Whatever cannot be read is an
/// error in `report`, and the rest is still visited.
void for_each_document(const fs::path& input, Listener& listener, Report& report,
                       const std::function<void(Document&)>& visit);

/// For a `--clip` that is not among `names`.
Diagnostic no_such_clip(std::string_view clip, const std::vector<std::string>& names);

void add_clip_names(const Score& score, std::vector<std::string>& names);

}  // namespace troupe::production
