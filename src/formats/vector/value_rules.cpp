#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "formats/vector/key_rules.hpp"
#include "formats/vector/vocabulary.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe::vector {
namespace {

void judge_range(std::string_view what, double value, Range range, std::string_view unit,
                 Findings& findings) {
  if (auto clamping = clamping_of(what, value, range, unit))
    findings.warnings.push_back(std::move(*clamping));
}

constexpr Range up_to(double limit) {
  return {-limit, limit};
}

// A real face often has a dozen values out of range, so one stands for them all.
void judge_channels(const Key& key, std::size_t first_channel, Findings& findings) {
  const auto channels = robot::vector_body().channels().subspan(first_channel);
  Findings each;
  for (std::size_t i = 0; i < key.values.size(); ++i) {
    const double largest = range_of(Type::float32).max;
    const auto stored = static_cast<float>(std::clamp(key.values[i], -largest, largest));
    if (stored >= channels[i].min && stored <= channels[i].max) continue;
    judge_range(channels[i].name, widen(stored), {widen(channels[i].min), widen(channels[i].max)}, "", each);
  }
  if (each.warnings.empty()) return;
  const std::size_t others = each.warnings.size() - 1;
  const std::string more =
      fmt::format(", and {} other value{} clamped too", others, others == 1 ? " is" : "s are");
  findings.warnings.push_back(each.warnings.front() + (others != 0 ? more : ""));
}

void judge(Kind kind, const Key& key, Findings& findings) {
  judge_channels(key, kind == Kind::face ? robot::channel::face : robot::channel::lights, findings);
  if (kind != Kind::face) return;
  const auto is_dark = [&](std::size_t eye) { return key.values[eye + robot::eye::lightness] < 0; };
  if (is_dark(robot::channel::left_eye) || is_dark(robot::channel::right_eye)) {
    findings.warnings.emplace_back(
        "an eye's lightness is negative, so the robot will probably draw it black");
  }
}

void judge(Kind kind, const Move& move, Findings& findings) {
  // A target that its field cannot store wraps round instead, which `judge_spelling` tells.
  if (range_of(kind == Kind::head ? Type::int8 : Type::uint8).excludes(std::trunc(move.target))) return;
  if (kind == Kind::head) {
    judge_range("angle", move.target, {robot::head_min_deg, robot::head_max_deg}, "°", findings);
  } else {
    judge_range("height", move.target, {robot::lift_min_mm, robot::lift_max_mm}, " mm", findings);
  }
}

void judge(Kind /*kind*/, const Drive& drive, Findings& findings) {
  if (drive.path == Drive::Path::spin) {
    judge_range("speed", drive.speed, up_to(robot::max_spin_deg_per_s), "°/s", findings);
    return;
  }
  judge_range("speed", drive.speed, up_to(robot::max_speed_mm_per_s), " mm/s", findings);
  if (drive.path != Drive::Path::arc) return;
  if (std::trunc(drive.radius_mm) == 0) {
    findings.warnings.push_back(fmt::format(
        "with a radius of 0 the robot spins, and takes the speed of {} as radians per second, up to {}°/s; "
        "{} takes degrees",
        drive.speed, robot::max_spin_deg_per_s, radius_words[1]));
  } else if (range_of(Type::int16).excludes(drive.radius_mm)) {
    findings.warnings.push_back(
        fmt::format("the radius of {} mm is clamped to 16 bits, and so means straight", drive.radius_mm));
  }
}

void judge(Kind /*kind*/, const Turn& turn, Findings& findings) {
  judge_range("speed", turn.speed, up_to(robot::max_spin_deg_per_s), "°/s", findings);
  judge_range("acceleration", turn.acceleration, up_to(robot::max_spin_deg_per_s2), "°/s²", findings);
  judge_range("deceleration", turn.deceleration, up_to(robot::max_spin_deg_per_s2), "°/s²", findings);
}

void judge(Kind /*kind*/, const Signal& signal, Findings& findings) {
  if (is_one_of(signal.name, event_names)) return;
  const auto likely = closest(signal.name, event_names);
  findings.errors.push_back(fmt::format("the robot has no event {}{}", in_quotes(signal.name),
                                        likely ? fmt::format(", though it has {}", *likely) : ""));
}

void judge(Kind /*kind*/, const SoundCue& cue, Findings& findings) {
  for (const std::vector<SoundChoice>& group : cue.groups) {
    const auto is_zero = [](const SoundChoice& choice) { return choice.sound.id == 0; };
    if (std::all_of(group.begin(), group.end(), is_zero)) {
      findings.errors.emplace_back("an audio group has no event with an id other than 0");
    } else if (std::any_of(group.begin(), group.end(), is_zero)) {
      findings.warnings.emplace_back("a sound whose id is 0 is skipped");
    }
    for (const SoundChoice& choice : group) {
      judge_range("volume", choice.volume, {0, 1}, "", findings);
      if (choice.probability < 0)
        findings.warnings.emplace_back("a sound whose probability is negative never plays");
    }
  }
  for (const SoundParameter& parameter : cue.parameters) {
    if (parameter.curve >= 0 && parameter.curve <= last_sound_curve) continue;
    findings.warnings.push_back(
        fmt::format("the curve type {} is not one of 0 to {}", parameter.curve, last_sound_curve));
  }
}

void judge(Kind /*kind*/, const SpriteKey& sprite, Findings& findings) {
  if (!is_sprite_box_name(sprite.box)) {
    findings.errors.push_back(fmt::format("the robot has no box {}, only {} to {}", in_quotes(sprite.box),
                                          sprite_box_name(1), sprite_box_name(sprite_box_count)));
  }
  if (sprite.opacity_percent != 100) findings.warnings.push_back(ignored_opacity(sprite));
}

void judge(Kind /*kind*/, const HeadingRecord& /*record*/, Findings& /*findings*/) {}
void judge(Kind /*kind*/, const Flipbook& /*flipbook*/, Findings& /*findings*/) {}

bool passes_one(const std::vector<SoundChoice>& group) {
  float sum = 0;
  for (const SoundChoice& choice : group) {
    sum += static_cast<float>(std::clamp(choice.probability, -2.0, 2.0));
    if (sum > 1) return true;
  }
  return false;
}

}  // namespace

std::optional<std::string> clamping_of(std::string_view what, double value, Range range,
                                       std::string_view unit) {
  if (!range.excludes(value)) return std::nullopt;
  return fmt::format("the {0} of {1}{2} is clamped to {3}{2}", what, value, unit,
                     std::clamp(value, range.min, range.max));
}

std::string ignored_opacity(const SpriteKey& sprite) {
  return fmt::format("the alpha of {} is ignored, so the sprite is opaque", sprite.opacity_percent);
}

void judge_item(Kind kind, const Item& item, Findings& findings) {
  std::visit([&](const auto& each) { judge(kind, each, findings); }, item);
}

bool has_excess_probability(const Json& key, const Item& item) {
  const auto* cue = std::get_if<SoundCue>(&item);
  if (cue == nullptr) return false;
  const bool shares_evenly = key.find("audioEventId") != nullptr && key.find("probability") == nullptr;
  return !shares_evenly && std::any_of(cue->groups.begin(), cue->groups.end(), passes_one);
}

}  // namespace troupe::vector
