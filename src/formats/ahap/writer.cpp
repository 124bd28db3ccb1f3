#include <cmath>

#include "base/text.hpp"
#include "formats/ahap/ahap.hpp"
#include "formats/touch/importing.hpp"
#include "score/haptic_rules.hpp"
#include "score/unroll.hpp"
#include "score/visit.hpp"

namespace troupe::ahap {
namespace {

using namespace haptics;
using touch::Passage;
using touch::signed_root;

bool is_event(const Effect& effect) {
  if (!std::holds_alternative<Haptic>(effect.shape) || kind_in<Transient>(effect) != nullptr) return true;
  if (const auto* sweep = kind_in<MagSweep>(effect))
    return sweep->envelope.attack + sweep->envelope.fade == Time{};
  return kind_in<Contour>(effect) != nullptr && kind_in<Contour>(effect)->amplitude.empty();
}

/// Whether each of its keys, and each line between two, is one that a control can have.
bool is_control_curve(const Curve& curve, bool gain_is_straight) {
  if (curve.channels.size() != 1) return false;
  const bool is_straight = gain_is_straight || curve.channels[0] == sharpness_channel;
  for (std::size_t i = 0; i < curve.items.size(); ++i) {
    const Key& key = curve.items[i];
    if (std::isnan(key.values[0]) || key.hold != Time{}) return false;
    if (i + 1 == curve.items.size()) break;
    const Key& next = curve.items[i + 1];
    const bool fits = key.easing.shape == Easing::Shape::step ||
                      key.easing == (is_straight ? Easing() : squared_line(key.values[0], next.values[0]));
    if (!fits || next.time < key.time) return false;
  }
  return true;
}

/// Whether the timeline says nothing that events and controls cannot say as they are.
bool is_events(const Passage& passage) {
  const auto& effects = passage.score().effects;
  if (!passage.is_plain(passage.came_from(format)) || !std::all_of(effects.begin(), effects.end(), is_event))
    return false;
  const bool gain_is_straight = touch::kept(passage.timeline().extras, format, "straight_gain") != nullptr;
  const std::vector<const Track*> tracks = playing_tracks(passage.timeline());
  return std::all_of(tracks.begin(), tracks.end(), [&](const Track* track) {
    return !touch::is_control(*track) || is_control_curve(std::get<Curve>(track->content), gain_is_straight);
  });
}

void add_launch(const Launch& launch, const Effect& effect, Pattern& pattern) {
  const double magnitude = launch.magnitude.value_or(effect.magnitude);
  if (const auto* sweep = kind_in<MagSweep>(effect)) {
    pattern.add_continuous(launch.time, launch.duration.value_or(sweep->duration), signed_root(magnitude),
                           sweep->sharpness, launch.extras);
  } else if (const auto* transient = kind_in<Transient>(effect)) {
    pattern.add_transient(launch.time, signed_root(magnitude), transient->sharpness);
  } else {
    const Time own = length_of(std::get<Haptic>(effect.shape));
    for (const Contour::Tap& tap : kind_in<Contour>(effect)->transients) {
      const Time time =
          launch.duration
              ? Time{std::llround(fraction(tap.time, own) * static_cast<double>(launch.duration->us))}
              : tap.time;
      pattern.add_transient(launch.time + time, signed_root(magnitude * tap.amplitude), tap.sharpness,
                            tap.extras);
    }
  }
}

/// A key that steps is the last of its curve.
void add_control(const Curve& curve, Pattern& pattern) {
  const bool is_gain = curve.channels[0] == gain_channel;
  Points points;
  for (std::size_t i = 0; i < curve.items.size(); ++i) {
    const Key& key = curve.items[i];
    points.push_back({key.time, is_gain ? signed_root(key.values[0]) : key.values[0]});
    if (key.easing.shape != Easing::Shape::step && i + 1 < curve.items.size()) continue;
    pattern.add_curve(is_gain ? intensity_control : sharpness_control, points,
                      curve.items[i + 1 - points.size()].extras);
    points.clear();
  }
}

Result<void> add_events(const Passage& passage, Pattern& pattern) {
  const Result<std::vector<Launch>> launches = passage.unrolled_launches();
  if (!launches) return failure(launches.error());
  passage.report_styles();
  for (const Launch& launch : *launches) {
    add_launch(launch, *passage.effect_of(launch), pattern);
    if (pattern.size() > limits::file_bytes) break;  // `write_score` refuses it.
  }
  for (const Track* track : playing_tracks(passage.timeline())) {
    if (touch::is_control(*track)) add_control(std::get<Curve>(track->content), pattern);
  }
  return {};
}

std::string text_of(const Passage& passage, Pattern pattern) {
  const Extras& extras = passage.timeline().extras;
  if (const Json* others = touch::kept(extras, format, "entries");
      others != nullptr && others->array() != nullptr) {
    for (const Json& entry : *others->array()) pattern.add_entry(entry);
  }

  const Json* kept = touch::kept(extras, format, "members");
  Json::Object members{{"Metadata", Json::Object{{"Project", passage.timeline().name}}}};
  if (kept != nullptr && kept->object() != nullptr) members = *kept->object();
  if (find(members, "Version") == nullptr) members.insert(members.begin(), {"Version", 1});
  return std::move(pattern).finish(members, touch::kept(extras, format, "order"));
}

}  // namespace

Result<std::string> write(const Score& score, const ExportOptions& options, Report& report) {
  const Result<Passage> passage = Passage::of_first(score, options, {format, "AHAP", true}, report);
  if (!passage) return failure(passage.error());
  Pattern pattern;
  const Result<void> felt = is_events(*passage) ? add_events(*passage, pattern)
                                                : passage->contour(Taps::apart).map([&](Contour&& contour) {
                                                    add_contour(*passage, std::move(contour), pattern);
                                                  });
  const Result<Timeline> items =
      felt ? unroll_items(passage->score(), passage->timeline().name, options.until) : failure(felt.error());
  if (!items) return failure(items.error());
  for (const Track& track : items->tracks) {
    const auto* media = std::get_if<Media>(&track.content);
    if (media == nullptr) continue;
    const std::string extension =
        lower_case(media->path.substr(std::min(media->path.rfind('.'), media->path.size())));
    const auto is_among = [&](std::initializer_list<std::string_view> all) {
      return std::find(all.begin(), all.end(), extension) != all.end();
    };
    if (is_among({".mid", ".midi", ".rmi", ".kar"})) {
      passage->warn("AHAP cannot play MIDI, so " + in_quotes(media->path) + " is left out");
      continue;
    }
    if (!is_among({".wav", ".caf", ".aif", ".aiff"}))
      passage->warn("Core Haptics may not load " + in_quotes(media->path),
                    "give the track a WAV or CAF file");
    pattern.add_audio(*media, track.extras);
  }
  return text_of(*passage, std::move(pattern));
}

}  // namespace troupe::ahap
