#include "clips.hpp"

#include <fmt/format.h>

namespace troupe::test {
namespace {

struct Opened {
  explicit Opened(std::string_view content) : bytes(content), json(parse_json(content)) {
    for (const Format* each : {&vector_json_format, &vector_bin_format, &cozmo_bin_format}) {
      if (format == nullptr && each->recognises(source())) format = each;
    }
  }

  [[nodiscard]] Source source() const { return {bytes, json ? &*json : nullptr}; }

  std::string_view bytes;
  Result<Json> json;
  const Format* format = nullptr;
};

}  // namespace

Result<Score> read_clips(std::string_view bytes, Report& report) {
  const Opened file(bytes);
  if (file.format == nullptr) return failure("", "not recognised");
  return file.format->read(file.source(), report);
}

Score read_clips(std::string_view bytes) {
  Report report;
  return must(read_clips(bytes, report));
}

std::string_view format_of(std::string_view bytes) {
  const Opened file(bytes);
  return file.format != nullptr ? file.format->name : "none";
}

std::string write_clips(const Score& score, const Format& format, Report& report,
                        const ExportOptions& options) {
  return must(format.write(score, options, report));
}

std::string write_clips(const Score& score, const Format& format) {
  Report report;
  return write_clips(score, format, report);
}

Report check_clips(std::string_view bytes, const ExportOptions& options) {
  const Opened file(bytes);
  Report report;
  const Result<void> checked = file.format != nullptr ? file.format->check(file.source(), options, report)
                                                      : failure("", "not recognised");
  if (!checked) report.items.push_back(checked.error());
  return report;
}

std::string clip_of(std::string_view keys) {
  return fmt::format(R"({{"c": [{}]}})", keys);
}

std::string key_of(std::string_view track, double time_ms, std::string_view members) {
  return fmt::format(R"({{"Name": "{}KeyFrame", "triggerTime_ms": {}, {}}},)", track, time_ms, members);
}

std::string head_key(double time_ms, double duration_ms, double angle_deg) {
  return key_of("HeadAngle", time_ms,
                fmt::format(R"("durationTime_ms": {}, "angle_deg": {}, "angleVariability_deg": 0)",
                            duration_ms, angle_deg));
}

std::string body_key(double time_ms, double duration_ms, std::string_view radius, double speed) {
  return key_of(
      "BodyMotion", time_ms,
      fmt::format(R"("durationTime_ms": {}, "radius_mm": {}, "speed": {})", duration_ms, radius, speed));
}

std::string sprite_key(double time_ms, std::string_view box, std::string_view layer) {
  return key_of(
      "SpriteBox", time_ms,
      fmt::format(R"("spriteBoxName": "{}", "layer": "{}", "assetName": "star", "renderMethod": "CustomHue",
                  "spriteSeqEndType": "Loop", "alpha": 100, "xPos": -4, "yPos": 7, "width": 20, "height": 30)",
                  box, layer));
}

std::string clip_with_everything() {
  const std::string eye =
      "[1, 2, 1.5, 0.5, 10, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0]";
  return clip_of(
      key_of("LiftHeight", 0, R"("durationTime_ms": 99, "height_mm": 70, "heightVariability_mm": 5)") +
      key_of(
          "ProceduralFace", 33,
          fmt::format(
              R"("durationTime_ms": 0, "faceAngle": 12.5, "faceCenterX": -3, "faceCenterY": 4, "faceScaleX": 0.9,
               "faceScaleY": 1.1, "scanlineOpacity": 0.5, "leftEye": {0}, "rightEye": {0})",
              eye)) +
      head_key(0, 66, -10) + head_key(66, 132, 30) +
      key_of(
          "RobotAudio", 99,
          R"("eventGroups": [{"eventIds": [4000000000, 7], "volumes": [1, 0.25], "probabilities": [0.5, 0.25]}],
        "states": [{"stateGroupId": 1, "stateId": 2}], "switches": [{"switchGroupId": 3, "stateId": 4}],
        "parameters": [{"parameterID": 5, "value": 0.1, "time_ms": 250, "curveType": 3}])") +
      key_of(
          "BackpackLights", 0,
          R"("durationTime_ms": 330, "Front": [1, 0, 0, 0], "Middle": [0, 128, 255, 0], "Back": [0, 0.5, 0],
        "Left": [0, 0, 0, 0], "Right": [0, 0, 0, 0])") +
      key_of("FaceAnimation", 165, R"("animName": "sparkle")") +
      key_of("Event", 198, R"("event_id": "TAPPED_BLOCK")") + body_key(0, 99, "-50", 40) +
      body_key(99, 99, R"("POINT_TURN")", -90) + body_key(198, 99, R"("STRAIGHT")", 10) +
      key_of("RecordHeading", 0, "") +
      key_of("TurnToRecordedHeading", 330,
             R"("durationTime_ms": 500, "offset_deg": -45, "speed_degPerSec": 200,
        "accel_degPerSec2": 900, "decel_degPerSec2": 1000, "tolerance_deg": 3, "numHalfRevs": 2, "useShortestDir": false)") +
      sprite_key(66, "SpriteBox_2") + sprite_key(0, "SpriteBox_1", "Procedural_Eyes"));
}

ExportOptions with_sequences_of(std::size_t frames) {
  return {.sequence_lengths = [frames](std::string_view) { return std::optional(frames); }};
}

}  // namespace troupe::test
