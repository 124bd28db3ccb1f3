#include "base/file_listing.hpp"

namespace troupe {

Files::Kind FileListing::kind(const std::string& path) const {
  const std::string wanted = paths::normal(path);
  if (wanted.empty()) return Kind::folder;
  const auto next = listed_.lower_bound(wanted);
  if (next == listed_.end()) return Kind::none;
  if (*next == wanted) return Kind::file;
  return next->starts_with(wanted + '/') ? Kind::folder : Kind::none;
}

Result<std::vector<std::string>> FileListing::list(const std::string& folder, Report& /*report*/) const {
  const std::string prefix = paths::join(paths::normal(folder), "");
  std::vector<std::string> files;
  for (auto next = listed_.lower_bound(prefix); next != listed_.end() && next->starts_with(prefix); ++next)
    files.push_back(paths::join(folder, next->substr(prefix.size())));
  return files;
}

std::string FileListing::folder_name(const std::string& folder) const {
  return paths::filename(paths::normal(folder));
}

}  // namespace troupe
