#include "troupe/cast/stock.hpp"

#include <fmt/format.h>

#include "avatar/arm_room.hpp"
#include "base/text.hpp"
#include "cast/assets.hpp"
#include "formats/troupe/troupe_format.hpp"
#include "troupe/avatar/anatomy.hpp"
#include "troupe/formats/character/character_file.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe::stock {
namespace {

Result<std::string_view> named_asset(std::span<const Asset> folder, std::string_view kind,
                                     std::span<const std::string_view> names, std::string_view name,
                                     std::string_view extension) {
  const std::string_view bytes = assets::find(folder, lower_case(name).append(extension));
  if (!bytes.empty()) return bytes;
  return failure({}, fmt::format("there is no built-in {} named {}", kind, in_quotes(name)),
                 fmt::format("choose from {}", fmt::join(names, ", ")));
}

}  // namespace

Result<Sheet> sheet(std::string_view name) {
  Report ignored;
  return named_asset(assets::characters(), "character", character_names, name, ".character")
      .and_then([&](std::string_view bytes) { return read_sheet(bytes, ignored); });
}

Result<Clip> loop(std::string_view name, const Avatar& avatar) {
  Report ignored;
  return named_asset(assets::loops(), "loop", loop_names, name, ".troupe")
      .and_then([&](std::string_view bytes) { return read_troupe_file(bytes, ignored); })
      .and_then([&](Score&& score) {
        give_arms_room(score.timelines.at(0), avatar);
        return troupe::bake(score, score.timelines.at(0).name);
      });
}

std::string_view head_glb() {
  return assets::head();
}

std::vector<Picture> puppet_pictures() {
  std::vector<Picture> pictures;
  for (const Asset& each : assets::puppet())
    pictures.push_back({each.path.substr(0, each.path.rfind('.')), each.bytes});
  return pictures;
}

Anatomy vector_anatomy() {
  const auto channels = robot::vector_body().channels();
  return {.channels = {channels.begin(), channels.end()}};
}

Result<Character> bake(const Sheet& sheet, const Avatar& avatar) {
  const Anatomy anatomy = anatomy_of(avatar);
  if (sheet.idle.empty()) return Character::bake(sheet, anatomy);
  return loop(sheet.idle, avatar).and_then([&](const Clip& idle) {
    return Character::bake(sheet, anatomy, idle);
  });
}

}  // namespace troupe::stock
