#pragma once

#include <map>
#include <set>
#include <string>

#include "studio/call.hpp"
#include "troupe/base/file_reader.hpp"

namespace troupe::studio {

/// The files that the page has handed over, by their paths from the opened folder. The core cannot wait for a
/// file, so it notes each that it lacked; the page fetches those and calls again.
class Shelf {
 public:
  explicit Shelf(Commands& commands);

  [[nodiscard]] Result<std::string> read(const std::string& path);
  /// It refers to this shelf.
  FileReader reader_beside(const std::string& file);

 private:
  std::map<std::string, Result<std::string>> files_;
  std::set<std::string> wanted_;
};

/// Where `relative` leads from the folder of `file`, with no "." and no needless "..".
std::string path_beside(std::string_view file, std::string_view relative);

}  // namespace troupe::studio
