#include "studio/shelf.hpp"

#include <utility>
#include <vector>

#include "base/files.hpp"

namespace troupe::studio {

Shelf::Shelf(Commands& commands) {
  commands["shelf.put"] = [this](Call& call) {
    Result<std::string> file = std::string(call.bytes);
    if (call.has("fault")) file = failure({.file = call.text("path"), .cause = call.text("fault")});
    files_.insert_or_assign(call.text("path"), std::move(file));
    return Json();
  };
  commands["shelf.list"] = [this](Call& call) {
    listed_.clear();
    for (const Json& path : call.list("paths")) {
      if (path.string() != nullptr) listed_.insert(*path.string());
    }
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
    return Json(paths::beside(call.text("file"), call.text("relative")));
  };
}

Result<std::string> Shelf::read(const std::string& path) const {
  const std::string plain = paths::normal(path);
  if (const auto found = files_.find(plain); found != files_.end()) return found->second;
  wanted_.insert(plain);
  return failure({.file = path, .cause = "it has not been fetched"});
}

}  // namespace troupe::studio
