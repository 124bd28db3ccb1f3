#include "disk/folder_reader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "disk/files.hpp"
#include "disk/system.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace

fs::path entry_named(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  std::vector<fs::path> matches;
  for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator();
       next.increment(error)) {
    if (equal_ignoring_case(next->path().filename().string(), name.string())) matches.push_back(next->path());
  }
  return matches.size() == 1 ? matches[0] : folder / name;
}

Result<fs::path> resolve_within(const fs::path& folder, std::string_view relative_text) {
  if (relative_text.find('\0') != std::string_view::npos)
    return file_failure(folder, "has a zero byte in its name");
  const fs::path relative = relative_text;
  const fs::path shown = folder / relative;
  const auto outside = [&] {
    return file_failure(shown, "lies outside the folder", "put the file itself in the folder");
  };
  if (relative.has_root_path()) return outside();
  std::error_code error;
  const fs::path root = fs::canonical(folder, error);
  fs::path path = root;
  // Each step is checked, so that nothing is learnt of what lies outside, not even whether it exists.
  for (auto name = relative.begin(); name != relative.end() && !error; ++name) {
    const fs::path next = entry_named(path, *name);
    path = fs::weakly_canonical(next, error);
    // What is still a link leads nowhere yet, and writing through it could make a file anywhere.
    std::error_code absent;
    if (!error && (!lies_within(path, root) || fs::is_symlink(path, absent))) return outside();
  }
  if (error) return system_failure(shown, "cannot be read", error.value());
  return path;
}

FileReader reader_within(const fs::path& folder) {
  return
      [folder = folder.empty() ? fs::path(".") : folder](std::string_view relative) -> Result<std::string> {
        const Result<fs::path> path = resolve_within(folder, relative);
        if (!path) return failure(path.error());
        std::error_code error;
        const bool is_regular = fs::is_regular_file(*path, error);
        if (error) return system_failure(folder / relative, "cannot be read", error.value());
        // A pipe or a device might never end.
        if (!is_regular) return file_failure(folder / relative, "is not a regular file");
        return read_file(*path, limits::avatar_bytes);
      };
}

}  // namespace troupe
