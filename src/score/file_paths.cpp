#include "score/file_paths.hpp"

#include "base/files.hpp"

namespace troupe {

std::string path_beside(std::string_view file, std::string_view relative) {
  return paths::normal(paths::join(paths::parent(file), relative));
}

std::string path_between(std::string_view from, std::string_view to) {
  return paths::relative(to, paths::parent(from));
}

void move_paths(Score& score, std::string_view from, std::string_view to) {
  if (paths::parent(from) == paths::parent(to)) return;
  for_each_path(score, [&](std::string& path) {
    if (!path.starts_with('/')) path = path_between(to, path_beside(from, path));
  });
}

}  // namespace troupe
