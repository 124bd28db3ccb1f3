#include "formats/vector/schema.hpp"

#include <limits>

#include "base/text.hpp"

namespace troupe::vector {
namespace {

using enum Type;
using Shape = Field::Shape;

constexpr Field needed_list(std::string_view name, Type type) {
  return {name, type, 0, Shape::needed_list};
}

constexpr Field tables(std::string_view name, const Fields& members) {
  return {name, table, 0, Shape::list, &members};
}

template <std::size_t Size>
constexpr std::array<Field, Size> table_of(const Field (&fields)[Size]) {  // NOLINT(modernize-avoid-c-arrays)
  return std::to_array(fields);
}

constexpr Field trigger{"triggerTime_ms", uint32};
constexpr Field duration_time{"durationTime_ms", uint32};
constexpr Field scanlines{"scanlineOpacity", float32, 1};

constexpr auto lift =
    table_of({trigger, duration_time, {"height_mm", uint8}, {"heightVariability_mm", uint8}});
constexpr auto head =
    table_of({trigger, duration_time, {"angle_deg", int8}, {"angleVariability_deg", uint8}});
constexpr auto face_animation = table_of({trigger, {"animName", text}, scanlines});
constexpr auto event = table_of({trigger, {"event_id", text}});
constexpr auto body = table_of({trigger, duration_time, {"radius_mm", text}, {"speed", int16}});
constexpr auto record = table_of({trigger});

constexpr auto face = table_of({
    trigger,
    {"faceAngle", float32},
    {"faceCenterX", float32},
    {"faceCenterY", float32},
    {"faceScaleX", float32, 1},
    {"faceScaleY", float32, 1},
    needed_list("leftEye", float32),
    needed_list("rightEye", float32),
    scanlines,
});

constexpr auto lights = table_of({
    trigger,
    duration_time,
    needed_list("Front", float32),
    needed_list("Middle", float32),
    needed_list("Back", float32),
});

constexpr auto heading_turn = table_of({
    trigger,
    duration_time,
    {"offset_deg", int16},
    {"speed_degPerSec", int16},
    {"accel_degPerSec2", int16, 1000},
    {"decel_degPerSec2", int16, 1000},
    {"tolerance_deg", uint16, 2},
    {"numHalfRevs", uint16},
    {"useShortestDir", boolean},
});

constexpr auto sprite_box = table_of({
    trigger,
    {"spriteBoxName", text},
    {"layer", text},
    {"assetName", text},
    {"renderMethod", text},
    {"spriteSeqEndType", text},
    {"alpha", float32, 100},
    {"xPos", int32},
    {"yPos", int32},
    {"width", uint32},
    {"height", uint32},
});

constexpr auto audio_group = table_of({
    needed_list("eventIds", uint32),
    needed_list("volumes", float32),
    needed_list("probabilities", float32),
});
constexpr auto audio_state = table_of({{"stateGroupId", uint32}, {"stateId", uint32}});
constexpr auto audio_switch = table_of({{"switchGroupId", uint32}, {"stateId", uint32}});
constexpr auto audio_parameter =
    table_of({{"parameterID", uint32}, {"value", float32}, {"time_ms", uint32}, {"curveType", uint8}});
constexpr std::array<Fields, 4> audio_parts{audio_group, audio_state, audio_switch, audio_parameter};

constexpr auto audio = table_of({
    trigger,
    tables("eventGroups", audio_parts[0]),
    tables("states", audio_parts[1]),
    tables("switches", audio_parts[2]),
    tables("parameters", audio_parts[3]),
});

constexpr auto cozmo_audio = table_of({
    trigger,
    needed_list("audioEventId", int64),
    {"volume", float32, 1},
    {"probability", float32, 0, Shape::list},
    {"hasAlts", boolean, 1},
});

constexpr auto cozmo_lights = table_of({
    trigger,
    duration_time,
    needed_list("Left", float32),
    needed_list("Right", float32),
    lights[2],
    lights[3],
    lights[4],
});

constexpr Fields without_scanlines(Fields fields) {
  return fields.first(fields.size() - 1);
}

struct Layout {
  std::string_view key_name;
  Fields vector;
  Fields cozmo;
};

constexpr std::array<Layout, all_kinds.size()> layouts{{
    {"LiftHeightKeyFrame", lift, lift},
    {"ProceduralFaceKeyFrame", face, without_scanlines(face)},
    {"HeadAngleKeyFrame", head, head},
    {"RobotAudioKeyFrame", audio, cozmo_audio},
    {"BackpackLightsKeyFrame", lights, cozmo_lights},
    {"FaceAnimationKeyFrame", face_animation, without_scanlines(face_animation)},
    {"EventKeyFrame", event, event},
    {"BodyMotionKeyFrame", body, body},
    {"RecordHeadingKeyFrame", record, record},
    {"TurnToRecordedHeadingKeyFrame", heading_turn, heading_turn},
    {"SpriteBoxKeyFrame", sprite_box, {}},
}};

const Layout& layout_of(Kind kind) {
  return layouts[static_cast<std::size_t>(kind)];
}

}  // namespace

const Field* find_field(Fields fields, std::string_view name) {
  for (const Field& field : fields) {
    if (field.name == name) return &field;
  }
  return nullptr;
}

Fields fields_of(Kind kind, Robot robot) {
  return robot == Robot::vector ? layout_of(kind).vector : layout_of(kind).cozmo;
}

std::string_view key_name(Kind kind) {
  return layout_of(kind).key_name;
}

std::string_view track_name(Kind kind) {
  return key_name(kind).substr(0, key_name(kind).rfind("KeyFrame"));
}

std::optional<Kind> kind_named(std::string_view name) {
  for (const Kind kind : all_kinds) {
    if (equal_ignoring_case(name, key_name(kind))) return kind;
  }
  return std::nullopt;
}

bool required_in_json(Kind kind, const Field& field) {
  if (field.name == trigger.name) return true;
  return kind != Kind::face && kind != Kind::audio && field.name != scanlines.name;
}

Range range_of(Type type) {
  return with_stored_type(type, [](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    return Range{static_cast<double>(Limits::lowest()), static_cast<double>(Limits::max())};
  });
}

}  // namespace troupe::vector
