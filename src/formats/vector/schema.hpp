#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

// The layout of a clip file. Reading, writing and checking are all driven by these tables.

namespace troupe::vector {

/// A clip's tracks, in the order of the binary format.
enum class Kind : std::uint8_t {
  lift,
  face,
  head,
  audio,
  lights,
  flipbook,
  event,
  body,
  record,
  turn,
  sprite
};

inline constexpr std::array all_kinds{Kind::lift,   Kind::face,     Kind::head,  Kind::audio,
                                      Kind::lights, Kind::flipbook, Kind::event, Kind::body,
                                      Kind::record, Kind::turn,     Kind::sprite};

enum class Robot : std::uint8_t { vector, cozmo };

/// The robot has a loader for each, and their rules differ.
enum class Encoding : std::uint8_t { json, binary };

enum class Type : std::uint8_t {
  boolean,
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  float32,
  text,
  table
};

struct Field {
  enum class Shape : std::uint8_t {
    single,
    list,
    needed_list,  ///< The robot's binary loader crashes without it.
  };

  std::string_view name;
  Type type = Type::uint32;
  double fallback = 0;  ///< What a binary file means by leaving it out. Text may not be left out.
  Shape shape = Shape::single;
  const std::span<const Field>* members = nullptr;  ///< Of a table.

  [[nodiscard]] constexpr bool is_list() const { return shape != Shape::single; }
};

/// A table's fields. The index of each is its slot in a binary file.
using Fields = std::span<const Field>;

/// The field of exactly this name, or null.
const Field* find_field(Fields fields, std::string_view name);

/// Empty if that robot has no such track.
Fields fields_of(Kind kind, Robot robot = Robot::vector);

/// Such as "HeadAngleKeyFrame".
std::string_view key_name(Kind kind);
/// Such as "HeadAngle".
std::string_view track_name(Kind kind);
/// From a `key_name`, in any letter case.
std::optional<Kind> kind_named(std::string_view name);

/// Members that a JSON audio key has in place of "eventGroups" if it is in the old form, which is Cozmo's.
inline constexpr std::array<std::string_view, 4> old_audio_members{"audioEventId", "volume", "probability",
                                                                   "audioName"};

/// Whether the robot's JSON loader refuses a key without this field.
bool required_in_json(Kind kind, const Field& field);

/// Calls `use` with a zero of the C++ type that stores a number of `type`. Text and tables are stored as
/// 32-bit offsets.
template <class Use>
auto with_stored_type(Type type, const Use& use) {
  switch (type) {
    case Type::boolean:
    case Type::uint8: return use(std::uint8_t{});
    case Type::int8: return use(std::int8_t{});
    case Type::int16: return use(std::int16_t{});
    case Type::uint16: return use(std::uint16_t{});
    case Type::int32: return use(std::int32_t{});
    case Type::int64: return use(std::int64_t{});
    case Type::float32: return use(float{});
    default: return use(std::uint32_t{});
  }
}

struct Range {
  double min = 0;
  double max = 0;

  [[nodiscard]] bool excludes(double value) const { return value < min || value > max; }
};

/// The finite numbers that a field of `type` can store.
Range range_of(Type type);

}  // namespace troupe::vector
