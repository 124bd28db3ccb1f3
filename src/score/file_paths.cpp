#include "score/file_paths.hpp"

#include "base/files.hpp"

namespace troupe {

void move_paths(Score& score, std::string_view from, std::string_view to) {
  if (paths::parent(from) == paths::parent(to)) return;
  for_each_path(score, [&](std::string& path) {
    if (!path.starts_with('/')) path = paths::between(to, paths::beside(from, path));
  });
}

}  // namespace troupe
