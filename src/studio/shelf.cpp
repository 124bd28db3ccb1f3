#include "studio/shelf.hpp"

#include <fmt/format.h>

#include <utility>
#include <vector>

namespace troupe::studio {

Shelf::Shelf(Commands& commands) {
  commands["shelf.put"] = [this](Call& call) {
    Result<std::string> file = std::string(call.bytes);
    if (call.has("fault")) file = failure({.file = call.text("path"), .cause = call.text("fault")});
    files_.insert_or_assign(call.text("path"), std::move(file));
    return Json();
  };
  commands["shelf.take_wanted"] = [this](Call&) {
    const std::set<std::string> wanted = std::exchange(wanted_, {});
    return Json(Json::Array(wanted.begin(), wanted.end()));
  };
  commands["shelf.clear"] = [this](Call&) {
    files_.clear();
    return Json();
  };
  commands["shelf.path_beside"] = [](Call& call) {
    return Json(path_beside(call.text("file"), call.text("relative")));
  };
}

Result<std::string> Shelf::read(const std::string& path) {
  if (const auto found = files_.find(path); found != files_.end()) return found->second;
  wanted_.insert(path);
  return failure({.file = path, .cause = "it has not been fetched"});
}

FileReader Shelf::reader_beside(const std::string& file) {
  return [this, file](std::string_view relative) { return read(path_beside(file, relative)); };
}

std::string path_beside(std::string_view file, std::string_view relative) {
  const std::string whole = std::string(file.substr(0, file.rfind('/') + 1)).append(relative) + '/';
  std::vector<std::string_view> steps;
  for (std::string_view rest = whole; !rest.empty(); rest.remove_prefix(rest.find('/') + 1)) {
    const std::string_view step = rest.substr(0, rest.find('/'));
    if (step == ".." && !steps.empty() && steps.back() != "..") {
      steps.pop_back();
    } else if (!step.empty() && step != ".") {
      steps.push_back(step);
    }
  }
  return fmt::to_string(fmt::join(steps, "/"));
}

}  // namespace troupe::studio
