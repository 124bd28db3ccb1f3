// A binary file of either robot, decoded to clips of keys.

#include <fmt/format.h>

#include <utility>

#include "base/text.hpp"
#include "formats/vector/clip_file.hpp"
#include "formats/vector/flat_file.hpp"
#include "score/place.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::vector {
namespace {

using Table = FlatFile::Table;

constexpr std::string_view damage_remedy = "the file is cut short or corrupt, so fetch or build it again";

Json to_json(double number, Type type) {
  if (type == Type::boolean) return number != 0;
  return type == Type::float32 ? widen(static_cast<float>(number)) : number;
}

class Decoder {
 public:
  Decoder(FlatFile& file, Robot robot) : file_(file), robot_(robot) {}

  RawClip clip(const Table* table, std::size_t index) {
    const auto name = table != nullptr ? file_.text(*table, FlatFile::name_slot) : std::nullopt;
    const std::string title = name ? as_utf8(*name) : "";
    const std::string place = name ? place_of(title) : fmt::format("clip {}", index + 1);
    if (table == nullptr) return damaged(place, "the clip");
    if (!name && FlatFile::has(*table, FlatFile::name_slot)) return damaged(place, "its name");
    const Table* tracks = file_.table(*table, FlatFile::tracks_slot);
    if (tracks == nullptr) return damaged(place, "its table of tracks");

    Json::Object keyframes;
    for (const Kind kind : all_kinds) {
      if (fields_of(kind, robot_).empty()) continue;
      const auto keys = file_.list(*tracks, static_cast<std::size_t>(kind), Type::table);
      if (!keys) return damaged(place_of(title, track_name(kind)), "its list of keys");
      Json::Array decoded;
      for (std::size_t i = 0; i < keys->size; ++i) {
        auto key = read_table(file_.table(*keys, i), fields_of(kind, robot_));
        if (!key)
          return damaged(fmt::format("{}, key {}", place_of(title, track_name(kind)), i + 1), culprit());
        decoded.push_back(std::move(*key));
      }
      set(keyframes, key_name(kind), std::move(decoded));
    }
    Json::Object clip;
    if (name) set(clip, "Name", title);
    set(clip, "keyframes", std::move(keyframes));
    return clip_from_tables(std::move(clip));
  }

 private:
  std::optional<Json> read_table(const Table* table, Fields fields) {
    if (table == nullptr) return std::nullopt;
    Json::Object members;
    for (std::size_t slot = 0; slot < fields.size(); ++slot) {
      const Field& field = fields[slot];
      if (field.is_list() && !FlatFile::has(*table, slot)) continue;
      auto value = field.is_list() ? read_list(*table, slot, field) : read_single(*table, slot, field);
      if (!value) {
        bad_field_ = field.name;
        return std::nullopt;
      }
      members.push_back({std::string(field.name), std::move(*value)});
    }
    return Json(std::move(members));
  }

  std::optional<Json> read_single(const Table& table, std::size_t slot, const Field& field) {
    if (field.type == Type::text) {
      const auto text = file_.text(table, slot);
      return text ? std::optional<Json>(as_utf8(*text)) : std::nullopt;
    }
    const auto number = file_.number(table, slot, field);
    return number ? std::optional(to_json(*number, field.type)) : std::nullopt;
  }

  std::optional<Json> read_list(const Table& table, std::size_t slot, const Field& field) {
    const auto list = file_.list(table, slot, field.type);
    if (!list) return std::nullopt;
    Json::Array values;
    for (std::size_t i = 0; i < list->size; ++i) {
      auto value = field.type == Type::table ? read_table(file_.table(*list, i), *field.members)
                                             : to_json(FlatFile::number(*list, i), field.type);
      if (!value) return std::nullopt;
      values.push_back(std::move(*value));
    }
    return Json(std::move(values));
  }

  std::string culprit() {
    const std::string_view field = std::exchange(bad_field_, {});
    return field.empty() ? "the key" : in_quotes(field);
  }

  [[nodiscard]] RawClip damaged(std::string place, std::string_view part) const {
    if (file_.exhausted()) {
      return {.damage = failure(std::move(place),
                                "the file reuses its own parts so often that it stands for far "
                                "more than it holds, and is not read past here")
                            .value()};
    }
    const std::string cause = fmt::format("{} is missing or lies outside the file", part);
    return {.damage = failure(std::move(place), cause, std::string(damage_remedy)).value()};
  }

  FlatFile& file_;
  Robot robot_;
  std::string_view bad_field_;
};

}  // namespace

Result<ClipFile> decode_binary(std::string_view bytes, Robot robot) {
  if (bytes.size() > limits::file_bytes) {
    return failure("", fmt::format("the file is over the limit of {} MiB", limits::file_bytes >> 20));
  }
  FlatFile file(bytes);
  const Table* root = file.root();
  const auto clips = root != nullptr ? file.list(*root, FlatFile::clips_slot, Type::table) : std::nullopt;
  if (!clips) {
    return failure("start of the file",
                   fmt::format("the list of clips lies outside the file's {} bytes", bytes.size()),
                   std::string(damage_remedy));
  }
  if (clips->size == 0) return failure("", "the file holds no clips");

  ClipFile decoded{.robot = robot, .encoding = Encoding::binary};
  Decoder decoder(file, robot);
  for (std::size_t i = 0; i < clips->size && !file.exhausted(); ++i) {
    decoded.clips.push_back(decoder.clip(file.table(*clips, i), i));
  }
  return decoded;
}

}  // namespace troupe::vector
