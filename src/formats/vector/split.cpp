#include "formats/vector/split.hpp"

#include <algorithm>
#include <deque>
#include <map>

#include "base/maths.hpp"
#include "base/text.hpp"
#include "formats/vector/motor_path.hpp"
#include "formats/vector/track_rules.hpp"
#include "formats/vector/vocabulary.hpp"
#include "robot/firmware_clock.hpp"

namespace troupe::vector {
namespace {

using robot::tick;

Key between(const Key& from, const Key& to, Time time) {
  Key key{.time = time};
  const double part = fraction(time - from.time, to.time - from.time);
  for (std::size_t i = 0; i < from.values.size(); ++i) {
    key.values.push_back(widen(static_cast<float>(maths::lerp(from.values[i], to.values[i], part))));
  }
  return key;
}

SpriteKey between(SpriteKey from, const SpriteKey& to, Time time) {
  const double part = fraction(time - from.time, to.time - from.time);
  from.x = static_cast<int>(maths::lerp<double>(from.x, to.x, part));
  from.y = static_cast<int>(maths::lerp<double>(from.y, to.y, part));
  from.opacity_percent = maths::lerp(from.opacity_percent, to.opacity_percent, part);
  from.time = time;
  return from;
}

// What is left of one lane, or of one sprite box.
class Strand {
 public:
  explicit Strand(Kind kind) : kind_(kind), position_(resting_position(kind)) {}

  [[nodiscard]] Kind kind() const { return kind_; }
  void add(Item item) { rest_.push_back(std::move(item)); }

  /// Leaves room for the key that closes a part.
  [[nodiscard]] Time latest_cut() const {
    const bool fits = kind_ == Kind::sprite || rest_.size() < robot::max_keys_per_track;
    return fits ? Time::endless() : time_of(rest_[robot::max_keys_per_track - 1]);
  }

  /// The start of a flipbook that is known to be playing at `cut`, or else `cut`.
  [[nodiscard]] Time before_flipbook(Time cut, const robot::SequenceLengths& lengths) const {
    for (std::size_t i = 0; kind_ == Kind::flipbook && i < rest_.size() && time_of(rest_[i]) < cut; ++i) {
      if (end_of(std::get<Flipbook>(rest_[i]), lengths).value_or(Time{}) > cut) return time_of(rest_[i]);
    }
    return cut;
  }

  /// The items before `cut`. Whatever is under way then is ended there, and begins again in what is left.
  std::vector<Item> take(Time cut, const robot::SequenceLengths& lengths) {
    std::vector<Item> part;
    for (; !rest_.empty() && time_of(rest_.front()) < cut; rest_.pop_front())
      part.push_back(std::move(rest_.front()));
    if (part.empty() || cut == Time::endless()) return part;
    if (kind_ == Kind::face) {
      cut_face(part, cut);
    } else if (kind_ == Kind::sprite) {
      cut_sprite(part, cut, lengths);
    } else if (duration_of(part.back()) != nullptr) {
      cut_span(part, cut);
    }
    return part;
  }

 private:
  void resume(Item item) {
    if (rest_.empty() || time_of(rest_.front()) != time_of(item)) rest_.push_front(std::move(item));
  }

  void cut_face(std::vector<Item>& part, Time cut) {
    if (rest_.empty()) return;
    const Key last = std::get<Key>(part.back());
    const Key next = std::get<Key>(rest_.front());
    if (last.time < cut - tick) part.emplace_back(between(last, next, cut - tick));
    resume(between(last, next, cut));
  }

  void cut_sprite(std::vector<Item>& part, Time cut, const robot::SequenceLengths& lengths) {
    SpriteKey last = std::get<SpriteKey>(part.back());
    const auto frames = lengths ? lengths(last.asset) : std::nullopt;
    const bool has_played_out = last.ending == SpriteKey::Ending::clear && frames.value_or(0) > 1 &&
                                last.time + tick * static_cast<std::int64_t>(*frames) <= cut;
    if (last.asset == SpriteKey::clear_asset || has_played_out) return;
    if (rest_.empty()) {
      last.time = cut;
      return resume(std::move(last));
    }
    const SpriteKey next = std::get<SpriteKey>(rest_.front());
    const bool glides = last.x != next.x || last.y != next.y;
    if (glides && last.time < cut - tick) part.emplace_back(between(last, next, cut - tick));
    resume(between(last, next, cut));
  }

  void cut_span(std::vector<Item>& part, Time cut) {
    Item& last = part.back();
    const Time done = cut - time_of(last);
    const Time duration = *duration_of(last);
    auto* move = std::get_if<Move>(&last);
    if (move != nullptr && part.size() > 1) position_ = std::get<Move>(part[part.size() - 2]).target;
    if (duration > done) {
      Item remainder = last;
      set_time(remainder, cut);
      *duration_of(remainder) = duration - done;
      *duration_of(last) = done;
      // Extra revolutions are not made twice.
      if (auto* turn = std::get_if<Turn>(&remainder)) turn->half_turns = 0;
      resume(std::move(remainder));
      if (move != nullptr) {
        move->target =
            nearest_target(kind_, position_during(kind_, position_, move->target, fraction(done, duration)));
      }
    }
    if (move != nullptr) position_ = move->target;
  }

  Kind kind_;
  std::deque<Item> rest_;
  double position_;  // Of a motor, at the last cut.
};

std::vector<Strand> strands_of(std::vector<Lane> lanes) {
  std::vector<Strand> strands;
  std::map<std::pair<Kind, std::string>, std::size_t> indexes;
  for (Lane& lane : lanes) {
    for (Item& item : lane.items) {
      const auto* sprite = std::get_if<SpriteKey>(&item);
      const auto [entry, is_new] =
          indexes.try_emplace({lane.kind, sprite != nullptr ? sprite->box : ""}, strands.size());
      if (is_new) strands.emplace_back(lane.kind);
      strands[entry->second].add(std::move(item));
    }
  }
  return strands;
}

Time next_cut(const std::vector<Strand>& strands, Time start, const robot::SequenceLengths& lengths) {
  Time cut = Time::endless();
  for (const Strand& strand : strands) cut = std::min(cut, strand.latest_cut());
  // A flipbook cannot begin again from its middle.
  for (const Strand& strand : strands) {
    if (const Time earlier = strand.before_flipbook(cut, lengths); earlier > start) cut = earlier;
  }
  return cut;
}

}  // namespace

bool has_lane_longer_than(const std::vector<Lane>& lanes, std::size_t limit) {
  return std::any_of(lanes.begin(), lanes.end(), [limit](const Lane& lane) {
    return lane.kind != Kind::sprite && lane.items.size() > limit;
  });
}

void pad_to(Time end, std::vector<Lane>& lanes) {
  const auto lasts = [end](const Item& item) {
    const Time* duration = duration_of(item);
    return robot::next_tick(time_of(item) + std::max(tick, duration != nullptr ? *duration : tick)) >= end;
  };
  const auto any_lasts = [&](const Lane& lane) {
    return std::any_of(lane.items.begin(), lane.items.end(), lasts);
  };
  if (end < tick || std::any_of(lanes.begin(), lanes.end(), any_lasts)) return;
  lane_for(Kind::audio, lanes).items.emplace_back(SoundCue{.time = end - tick});
}

std::vector<std::vector<Lane>> split(std::vector<Lane> lanes, const robot::SequenceLengths& lengths) {
  std::vector<Strand> strands = strands_of(std::move(lanes));
  std::vector<std::vector<Lane>> clips;
  for (Time start; start != Time::endless();) {
    const Time cut = next_cut(strands, start, lengths);
    std::vector<Lane>& clip = clips.emplace_back();
    for (Strand& strand : strands) {
      for (Item& item : strand.take(cut, lengths)) {
        set_time(item, time_of(item) - start);
        lane_for(strand.kind(), clip).items.push_back(std::move(item));
      }
    }
    if (cut != Time::endless()) pad_to(cut - start, clip);
    start = cut;
  }
  return clips;
}

}  // namespace troupe::vector
