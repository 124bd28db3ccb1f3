// Nothing in a binary file says which robot it is for, so its keys are put to a vote.

#include <cstdint>

#include "formats/vector/clip_file.hpp"
#include "formats/vector/flat_file.hpp"
#include "formats/vector/vocabulary.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::vector {
namespace {

using Table = FlatFile::Table;

std::size_t slot_of(Kind kind, std::string_view name, Robot robot = Robot::vector) {
  const Fields fields = fields_of(kind, robot);
  return static_cast<std::size_t>(find_field(fields, name) - fields.data());
}

class Ballot {
 public:
  explicit Ballot(FlatFile& file) : file_(file) {}

  void count_clip(const Table* clip) {
    const Table* tracks = clip != nullptr ? file_.table(*clip, FlatFile::tracks_slot) : nullptr;
    if (tracks == nullptr) return;
    for (const Kind kind : {Kind::face, Kind::audio, Kind::lights, Kind::flipbook, Kind::sprite}) {
      const auto keys = file_.list(*tracks, static_cast<std::size_t>(kind), Type::table);
      for (std::size_t i = 0; keys && i < keys->size; ++i) {
        if (const Table* key = file_.table(*keys, i)) count_key(kind, *key);
      }
    }
  }

  // Either robot can load eyes of either length, so they only break a tie.
  [[nodiscard]] Robot winner() const {
    return (by_layout_ != 0 ? by_layout_ : by_eyes_) >= 0 ? Robot::vector : Robot::cozmo;
  }

 private:
  void count_key(Kind kind, const Table& key) {
    if (kind == Kind::audio) {
      count_audio(key);
    } else if (kind == Kind::lights) {
      by_layout_ += FlatFile::slot_count(key) > fields_of(kind).size() ? -1 : 1;
    } else if (FlatFile::slot_count(key) > fields_of(kind, Robot::cozmo).size()) {
      ++by_layout_;
    }
    if (kind == Kind::face) {
      const auto eye = file_.list(key, slot_of(kind, "leftEye"), Type::float32);
      if (eye) by_eyes_ += eye->size == cozmo_eye_length ? -1 : 1;
    }
  }

  void count_audio(const Table& key) {
    if (has_vector_audio(key)) {
      ++by_layout_;
    } else if (has_cozmo_audio(key)) {
      --by_layout_;
    }
  }

  // Whether each of the key's lists holds tables, and one at least is not empty.
  bool has_vector_audio(const Table& key) {
    bool any = false;
    for (std::size_t slot = slot_of(Kind::audio, "eventGroups"); slot < fields_of(Kind::audio).size();
         ++slot) {
      const auto list = file_.list(key, slot, Type::table);
      if (!list) return false;
      for (std::size_t i = 0; i < list->size; ++i) {
        const Table* part = file_.table(*list, i);
        if (part == nullptr || !fits(*part, *fields_of(Kind::audio)[slot].members)) return false;
        any = true;
      }
    }
    return any;
  }

  bool fits(const Table& table, Fields fields) {
    if (FlatFile::slot_count(table) > fields.size()) return false;
    if (!fields.front().is_list()) return true;
    return FlatFile::has(table, 0) && file_.list(table, 0, fields.front().type);
  }

  // Cozmo keeps 32-bit ids in 64 bits. With no ids, its volume is the only sign: no offset is as large.
  bool has_cozmo_audio(const Table& key) {
    const std::size_t slot = slot_of(Kind::audio, "audioEventId", Robot::cozmo);
    const auto ids = file_.list(key, slot, Type::int64);
    if (!FlatFile::has(key, slot) || !ids) return false;
    if (ids->size == 0) return !file_.list(key, slot_of(Kind::audio, "volume", Robot::cozmo), Type::table);
    const Range any_id{range_of(Type::int32).min, range_of(Type::uint32).max};
    for (std::size_t i = 0; i < ids->size; ++i) {
      if (any_id.excludes(FlatFile::number(*ids, i))) return false;
    }
    return true;
  }

  FlatFile& file_;
  std::int64_t by_layout_ = 0;  // Positive for Vector, as is the next.
  std::int64_t by_eyes_ = 0;
};

// Every known writer puts the root within the first few words, so this holds for a file that was cut short.
bool points_just_ahead(std::string_view bytes) {
  if (bytes.size() < 4 || bytes.substr(1, 3) != std::string_view("\0\0\0", 3)) return false;
  return bytes[0] >= 4 && bytes[0] <= 24 && bytes[0] % 4 == 0;
}

}  // namespace

std::optional<Robot> robot_of_binary(std::string_view bytes) {
  FlatFile file(bytes.substr(0, limits::file_bytes));
  const Table* root = file.root();
  if (root == nullptr) return points_just_ahead(bytes) ? std::optional(Robot::vector) : std::nullopt;
  const auto clips = file.list(*root, FlatFile::clips_slot, Type::table);
  const bool plausible = points_just_ahead(bytes) || (clips && clips->size != 0);
  if (FlatFile::slot_count(*root) > 1 || !plausible) return std::nullopt;
  Ballot ballot(file);
  for (std::size_t i = 0; clips && i < clips->size; ++i) ballot.count_clip(file.table(*clips, i));
  return ballot.winner();
}

}  // namespace troupe::vector
