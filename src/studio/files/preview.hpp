#pragma once

#include <map>
#include <memory>

#include "cast/actor.hpp"
#include "studio/files/assets.hpp"

namespace troupe::studio {

class Thumbnail;

/// The folder's clips as seen from outside: what each file holds, and a moving picture of each clip.
class Preview {
 public:
  /// It refers to `shelf` and `assets`.
  Preview(Commands& commands, const Shelf& shelf, const Assets& assets);
  ~Preview();

 private:
  std::map<double, std::unique_ptr<Thumbnail>> thumbnails_;  // By the page's number for each.
  std::map<std::string, Actor> stock_;                       // Each is loaded when it is first needed.
};

}  // namespace troupe::studio
