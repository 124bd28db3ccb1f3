#include "troupe/cast/stock.hpp"

#include "base/file_listing.hpp"
#include "cast/actor.hpp"
#include "handles.hpp"

using namespace troupe;

namespace {

class NoFiles final : public FileListing {
 public:
  [[nodiscard]] Result<std::string> read(const std::string& path) const override {
    return failure(path, "there is no such file");
  }
  [[nodiscard]] FileReader reader_beside(const std::string& /*file*/) const override { return {}; }
};

}  // namespace

troupe_character* troupe_character_stock(const char* name, troupe_messages* messages) {
  return c::make<troupe_character>(messages, [&](Report& report) -> Result<troupe_character> {
    if (name == nullptr) return c::null_argument("name");
    if (!is_stock_character(name)) return failure(stock::sheet(name).error());
    return load_actor(NoFiles(), name, {}, report).map([](const Actor& actor) {
      const auto* file = std::get_if<Gltf>(&actor.model);
      return troupe_character{actor.character,
                              file != nullptr ? std::make_shared<const Avatar>(file->avatar()) : nullptr};
    });
  });
}
