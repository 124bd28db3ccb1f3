#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/file_reader.hpp"

namespace troupe {

/// A tree of files that a host lends to the core: a disk, or what a browser has been given. Paths have
/// forward slashes, and a failure names its file.
class Files {
 public:
  enum class Kind { none, file, folder, other };

  virtual ~Files() = default;

  [[nodiscard]] virtual Kind kind(const std::string& path) const = 0;

  /// The whole of a file, within the limit of its kind.
  [[nodiscard]] virtual Result<std::string> read(const std::string& path) const = 0;

  /// Every file under `folder`, sorted. Each path starts with `folder`.
  [[nodiscard]] virtual Result<std::vector<std::string>> list(const std::string& folder,
                                                              Report& report) const = 0;

  /// Reads what lies in or under the folder of `file`.
  [[nodiscard]] virtual FileReader reader_beside(const std::string& file) const;

  /// The folder's own name, even if its path is "." or the like.
  [[nodiscard]] virtual std::string folder_name(const std::string& folder) const = 0;

  [[nodiscard]] bool exists(const std::string& path) const { return kind(path) != Kind::none; }
};

/// Adds a failure to `report` as a warning, with what was done instead, such as "it is left out".
void warn_of(Report& report, Diagnostic failure, std::string_view outcome);

/// Names the file in a failure.
template <class Value>
Result<Value> in_file(const std::string& file, Result<Value> result) {
  if (!result) result.error().file = file;
  return result;
}

/// Paths as text. They mean what their namesakes in the standard library do.
namespace paths {

std::string parent(std::string_view path);
std::string filename(std::string_view path);
std::string stem(std::string_view path);
/// With its dot, in lower case.
std::string extension(std::string_view path);
/// `path` itself if it is absolute.
std::string join(std::string_view folder, std::string_view path);
/// With no "." and no needless "..". The top folder is empty.
std::string normal(std::string_view path);
/// The way from one folder to a path. Both start from the same folder, and `folder` stays within it.
std::string relative(std::string_view path, std::string_view folder);
/// Where `relative` leads from the folder of `file`, with no "." and no needless "..".
std::string beside(std::string_view file, std::string_view relative);
/// The reverse: how the file at `from` would refer to the one at `to`. Both start from one folder, and stay
/// in it.
std::string between(std::string_view from, std::string_view to);
/// For a path that was written on Windows.
std::string with_forward_slashes(std::string path);

/// Name by name, so that a folder's contents stay together.
struct Order {
  bool operator()(std::string_view a, std::string_view b) const;
};

}  // namespace paths
}  // namespace troupe
