#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <unordered_map>

#include "player/clip_data.hpp"
#include "score/controls.hpp"
#include "score/haptic_rules.hpp"
#include "score/outline.hpp"
#include "score/visit.hpp"
#include "troupe/base/random.hpp"

namespace troupe {
namespace {

/// A lane in the making, whose items arrive in any order.
template <class Item>
class LaneBuilder {
 public:
  void add(Time time, Item item, std::uint32_t draw_key = 0) {
    entries_.push_back({time, std::move(item), draw_key});
  }

  Lane<Item> finish() {
    sort_by_time(entries_);
    Lane<Item> lane{times_of(entries_), {}};
    lane.items.reserve(entries_.size());
    for (Entry& entry : entries_) {
      lane.items.push_back(std::move(entry.item));
      lane.draw_keys.push_back(entry.draw_key);
    }
    return lane;
  }

 private:
  struct Entry {
    Time time;
    Item item;
    std::uint32_t draw_key;
  };
  std::vector<Entry> entries_;
};

class LaunchLanesBuilder {
 public:
  void add(Time time, const PackedLaunch& launch) {
    int magnitude = 0;
    while ((launch.length.us >> magnitude) != 0) ++magnitude;
    by_length_[magnitude].add(time, launch);
  }

  std::vector<LaunchLane> finish() {
    std::vector<LaunchLane> lanes;
    for (auto& entry : by_length_) {
      LaunchLane lane{entry.second.finish(), {}};
      for (const PackedLaunch& launch : lane.items) lane.longest = std::max(lane.longest, launch.length);
      lanes.push_back(std::move(lane));
    }
    return lanes;
  }

 private:
  std::map<int, LaneBuilder<PackedLaunch>> by_length_;
};

/// Gives out the draw keys of one track, whose items come in order of time.
class DrawKeys {
 public:
  explicit DrawKeys(Random track) : track_(track) {}

  std::uint32_t next(Time time) {
    rank_ = time == time_ ? rank_ + 1 : 0;
    time_ = time;
    return static_cast<std::uint32_t>(track_.at(rank_).bits());
  }

 private:
  Random track_;
  Time time_ = Time::endless();
  std::uint64_t rank_ = 0;
};

class Packer {
 public:
  Packer(const Score& score, const Outline& outline) : score_(score), outline_(outline) {}

  Clip::Data pack() && {
    for (const Effect& effect : score_.effects) clip_.effects.push_back(pack_effect(effect));
    clip_.sections.resize(score_.timelines.size());
    pack_section(0);
    return std::move(clip_);
  }

 private:
  struct Draft {
    std::vector<PackedCurve> curves;
    LaunchLanesBuilder effect_launches;
    LaunchLanesBuilder timeline_launches;
    LaneBuilder<Cue> host_cues;
    LaneBuilder<Cue> motor_cues;
    std::map<std::string_view, LaneBuilder<SpriteKey>> sprite_boxes;
    LaneBuilder<Flipbook> flipbooks;
    std::vector<Media> media;
    std::vector<TouchControl> touch_controls;
    std::uint32_t launches = 0;
    std::map<std::string_view, int> tracks_named;
  };

  std::vector<std::uint32_t> channel_indexes(const std::vector<std::string>& names) {
    std::vector<std::uint32_t> indexes;
    for (const std::string& name : names) {
      const auto [entry, is_new] = channels_.emplace(name, clip_.channels.size());
      if (is_new) clip_.channels.push_back(name);
      indexes.push_back(entry->second);
    }
    return indexes;
  }

  PackedCurve pack_curve(const Curve& curve) {
    PackedCurve packed{.channels = channel_indexes(curve.channels)};
    std::vector<float> row(curve.channels.size(), std::numeric_limits<float>::quiet_NaN());
    const auto add = [&](Time time, const Easing& easing) {
      packed.times.add(time, easing);
      packed.values.insert(packed.values.end(), row.begin(), row.end());
    };
    for (std::size_t k = 0; k < curve.items.size(); ++k) {
      const Key& key = curve.items[k];
      for (std::size_t c = 0; c < row.size(); ++c) {
        if (!std::isnan(key.values[c])) row[c] = channel_value(key.values[c]);
      }
      const Time sets_off =
          std::min(key.time + key.hold, curve.items[std::min(k + 1, curve.items.size() - 1)].time);
      if (sets_off > key.time) add(key.time, {Easing::Shape::step});
      add(sets_off, key.easing);
    }
    if (curve.items.empty()) add({}, {});
    packed.times.finish();
    return packed;
  }

  PackedEffect pack_effect(const Effect& effect) {
    clip_.directs = clip_.directs || std::holds_alternative<Emote>(effect.shape) ||
                    std::holds_alternative<Look>(effect.shape);
    if (const auto* haptic = std::get_if<Haptic>(&effect.shape)) clip_.actuators |= 1U << haptic->actuator;
    return std::visit(
        Overloaded{
            [&](const Curve& curve) {
              return PackedEffect{effect.name, pack_stretchable(curve)};
            },
            [&](const auto& shape) {
              return PackedEffect{effect.name, {.channels = channel_indexes(channels_of(effect))}, shape};
            }},
        effect.shape);
  }

  /// A launch stretches the whole of the curve, the last key's hold included.
  PackedCurve pack_stretchable(Curve curve) {
    if (!curve.items.empty() && curve.items.back().hold > Time{}) {
      curve.items.push_back({curve.items.back().time + curve.items.back().hold, curve.items.back().values});
    }
    return pack_curve(curve);
  }

  void add(const Launch& launch, std::uint32_t draw_key, Draft& draft) {
    const Outline::Target target = outline_.target_of(launch);
    PackedLaunch packed{.target = static_cast<std::uint32_t>(target.index),
                        .order = draft.launches++,
                        .draw_key = draw_key,
                        .is_timeline = target.is_timeline,
                        .length = outline_.length_of(launch)};
    if (target.is_timeline) {
      packed.magnitude = static_cast<float>(std::clamp(launch.magnitude.value_or(1), 0.0, 1.0));
      pack_section(target.index);
      draft.timeline_launches.add(launch.time, packed);
      if (!clip_.sections[target.index].motor_cues.items.empty()) draft.motor_cues.add(launch.time, packed);
    } else {
      const Effect& effect = score_.effects[target.index];
      packed.magnitude = effect_value(launch.magnitude.value_or(effect.magnitude));
      if (const auto* wave = std::get_if<Wave>(&effect.shape))
        packed.period = launch.period.value_or(wave->period);
      if (const auto* periodic = haptics::kind_in<haptics::Periodic>(effect))
        packed.period = launch.period.value_or(periodic->period);
      draft.effect_launches.add(launch.time, packed);
    }
    draft.host_cues.add(launch.time, packed);
  }

  static void add_touch_controls(const Curve& curve, Draft& draft) {
    for (std::size_t column = 0; column < curve.channels.size(); ++column) {
      if (!haptics::is_control(curve.channels[column])) continue;
      draft.touch_controls.push_back({curve.channels[column] == haptics::gain_channel, draft.curves.size(),
                                      column, times_of(curve.items)});
    }
  }

  void add(const Track& track, Draft& draft) {
    if (const auto* curve = std::get_if<Curve>(&track.content)) {
      add_touch_controls(*curve, draft);
      draft.curves.push_back(pack_curve(*curve));
      return;
    }
    if (const auto* media = std::get_if<Media>(&track.content)) draft.media.push_back(*media);
    DrawKeys keys(Random(SoundId::named(track.name).id).at(draft.tracks_named[track.name]++));
    const auto add_motor_cue = [&](Time time, Parts part, Cue cue) {
      clip_.moved |= part;
      draft.motor_cues.add(time, std::move(cue), keys.next(time));
    };
    for_each_item(
        track,
        Overloaded{[](const Key&) {},
                   [&](const Launch& launch) { add(launch, keys.next(launch.time), draft); },
                   [&](const Move& move) {
                     const Motor motor = std::get<Moves>(track.content).motor;
                     add_motor_cue(move.time, motor == Motor::head ? part::head : part::lift,
                                   MotorMove{motor, move});
                   },
                   [&](const Drive& drive) { add_motor_cue(drive.time, part::treads, drive); },
                   [&](const HeadingRecord& record) { add_motor_cue(record.time, part::treads, record); },
                   [&](const Turn& turn) { add_motor_cue(turn.time, part::treads, turn); },
                   [&](const SpriteKey& key) { draft.sprite_boxes[key.box].add(key.time, key); },
                   [&](const Flipbook& flipbook) { draft.flipbooks.add(flipbook.time, flipbook); },
                   [&](const auto& for_the_host) {
                     draft.host_cues.add(for_the_host.time, for_the_host, keys.next(for_the_host.time));
                   }});
  }

  void pack_section(std::size_t index) {
    Section& section = clip_.sections[index];
    if (!section.name.empty()) return;  // Launched before.
    const Timeline& timeline = score_.timelines[index];
    Draft draft;
    for (const Marker& marker : timeline.markers) draft.host_cues.add(marker.time, marker);
    for (const Track* track : playing_tracks(timeline)) add(*track, draft);
    for (TouchControl& control : draft.touch_controls) {
      // A curve jumps back with the cursor.
      for (const Repeat& repeat : timeline.repeats) control.corners.push_back(repeat.start);
      std::sort(control.corners.begin(), control.corners.end());
    }

    section = {.name = timeline.name,
               .repeats = outline_.repeats(index),
               .length = outline_.length(index),
               .curves = std::move(draft.curves),
               .effect_launches = draft.effect_launches.finish(),
               .timeline_launches = draft.timeline_launches.finish(),
               .host_cues = draft.host_cues.finish(),
               .motor_cues = draft.motor_cues.finish(),
               .flipbooks = draft.flipbooks.finish(),
               .media = std::move(draft.media),
               .touch_controls = std::move(draft.touch_controls)};
    for (auto& box : draft.sprite_boxes) section.sprite_boxes.push_back(box.second.finish());
    clip_.has_sprites =
        clip_.has_sprites || !section.sprite_boxes.empty() || !section.flipbooks.items.empty();
  }

  const Score& score_;
  const Outline& outline_;
  Clip::Data clip_;
  std::unordered_map<std::string, std::uint32_t> channels_;
};

}  // namespace

Result<Clip::Data> pack(const Score& score) {
  const auto outline = Outline::of(score);
  if (!outline) return failure(outline.error());
  return Packer(score, *outline).pack();
}

const std::string& Clip::name() const {
  return data_->sections[0].name;
}

Profile Clip::profile() const {
  return data_->profile;
}

Time Clip::duration() const {
  return data_->duration();
}

std::span<const std::string> Clip::channels() const {
  return data_->channels;
}

Time Clip::first_played(Time written) const {
  return data_->sections[0].repeats.first_played(std::clamp(written, Time{}, longest_play));
}

Time Clip::cursor_at(Time played) const {
  return data_->sections[0].repeats.written_at(std::clamp(played, Time{}, duration()));
}

}  // namespace troupe
