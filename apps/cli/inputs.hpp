#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/formats/table/formats.hpp"

namespace troupe::cli {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path);

/// Whether an output path means a folder: it is one, or it ends in a slash.
bool names_folder(const fs::path& path);

/// `input` itself, or else the files under it whose extension is that of a format. Fails if there are none.
[[nodiscard]] Result<std::vector<fs::path>> files_in(const fs::path& input);

struct Document {
  fs::path path;
  std::string_view format;
  Score score;
};

/// Reads a file, or each score in a folder, passing over groups and the like. Whatever cannot be read is an
/// error in `report`, and the rest is still visited.
void for_each_document(const fs::path& input, Report& report, const std::function<void(Document&)>& visit);

/// For a `--clip` that is not among `names`.
Diagnostic no_such_clip(std::string_view clip, const std::vector<std::string>& names);

void add_clip_names(const Score& score, std::vector<std::string>& names);

/// Gives out paths in a folder, safe and distinct whatever the clips are called.
class OutputNames {
 public:
  /// `folder`/`name``extension`, or as near to it as is allowed.
  fs::path claim(const fs::path& folder, std::string_view name, std::string_view extension);

 private:
  std::set<std::string> taken_;  // In lower case, since some file systems ignore it.
};

}  // namespace troupe::cli
