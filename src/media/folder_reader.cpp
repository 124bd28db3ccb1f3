#include <algorithm>

#include "base/text.hpp"
#include "media/system.hpp"
#include "troupe/media/files.hpp"

namespace troupe::media {
namespace {

namespace fs = std::filesystem;

/// Files made on Windows and macOS often spell each other's names in another letter case.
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

bool lies_within(const fs::path& path, const fs::path& folder) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

Result<std::string> read_within(const fs::path& folder, const fs::path& relative) {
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
    path = fs::canonical(entry_named(path, *name), error);
    if (!error && !lies_within(path, root)) return outside();
  }
  if (error) return system_failure(shown, "cannot be read", error.value());
  // A pipe or a device might never end.
  if (!fs::is_regular_file(path, error)) return file_failure(shown, "is not a regular file");
  return read_file(path, limits::avatar_bytes);
}

}  // namespace

FileReader reader_within(const fs::path& folder) {
  return [folder = folder.empty() ? fs::path(".") : folder](std::string_view path) -> Result<std::string> {
    if (path.find('\0') != std::string_view::npos) return file_failure(folder, "has a zero byte in its name");
    return read_within(folder, path);
  };
}

}  // namespace troupe::media
