#include "perform/delivery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/maths.hpp"
#include "base/rounding.hpp"
#include "base/text.hpp"
#include "character/character_data.hpp"
#include "character/expression_names.hpp"
#include "character/gaze.hpp"
#include "character/pool_draw.hpp"
#include "robot/clip_chooser.hpp"
#include "score/controls.hpp"

namespace troupe {
namespace {

using Kind = EmotePool::Kind;

/// Names the independent sources of randomness.
enum Source : std::uint8_t { gesture_source, glance_source, blink_source, head_source };

constexpr Easing smooth{Easing::Shape::sine, Easing::End::in_out};

/// How a mood changes the way of speaking.
struct Temper {
  std::string_view mood;
  double energy = 1;          // Scales gestures and the head's sway.
  double glance_gap = 1;      // Scales the time between glances.
  double upward_share = 0.5;  // Of the glances.
  bool shuts_eyes = false;    // When it is drawn.
};

Temper temper_of(std::string_view mood) {
  constexpr auto tempers = std::to_array<Temper>({{"happy", 1.25, 1, 0.7, true},
                                                  {"sad", 0.6, 0.7, 0},
                                                  {"angry", 1.3, 2.5, 0.2},
                                                  {"surprised", 1.2, 2, 0.7},
                                                  {"relaxed", 0.7, 1.2, 0.5, true},
                                                  {"thinking", 0.7, 0.5, 1}});
  const auto* found =
      std::find_if(tempers.begin(), tempers.end(), [&](const Temper& each) { return each.mood == mood; });
  return found != tempers.end() ? *found : Temper{};
}

Time between(double low_ms, double high_ms, Random random) {
  return 10_ms * static_cast<std::int64_t>(random.between(low_ms, high_ms) / 10);
}

class Director {
 public:
  Director(const Prosody& prosody, const Character::Data& character, std::string mood, std::uint64_t seed,
           Score& score)
      : prosody_(prosody),
        character_(character),
        mood_(std::move(mood)),
        temper_(temper_of(mood_)),
        random_(seed),
        score_(score),
        end_(*score.timelines[0].end) {}

  void direct() {
    if (character_.emotes.find(mood_)) add_mood();
    if (prosody_.phrases.empty()) return;
    add_gestures();
    if (has(Expression::Kind::eye) || has(Expression::Kind::head)) add_glances();
    if (has(Expression::Kind::blink_lid) && character_.sheet.blinks.enabled) add_blinks();
    if (has(Expression::Kind::head)) add_sway();
  }

 private:
  [[nodiscard]] bool has(Expression::Kind kind) const {
    return !expression_names(character_.sheet, kind).empty();
  }

  void add_track(std::string name, Track::Content content) {
    Track track{std::move(name), std::move(content)};
    if (item_count(track) > 0) score_.timelines[0].tracks.push_back(std::move(track));
  }

  /// Puts it in the library if it is new, and returns its name there.
  std::string name_of(Effect effect) {
    if (effect.name == score_.timelines[0].name) {
      if (auto* emote = std::get_if<Emote>(&effect.shape)) emote->emote = effect.name;
      effect.name += " effect";
    }
    const auto is_it = [&](const Effect& each) { return each.name == effect.name; };
    if (std::none_of(score_.effects.begin(), score_.effects.end(), is_it)) score_.effects.push_back(effect);
    return effect.name;
  }

  /// At part strength, which leaves room for the mouth and the gestures. A drawing cannot show in part, so
  /// one with shut eyes waits until the line has been said.
  void add_mood() {
    constexpr double strength = 0.6;
    constexpr double faint = 0.2;
    const Time risen = std::min(300_ms, end_ / 2);
    const bool waits = !prosody_.phrases.empty() && prosody_.phrases.back().end > risen &&
                       temper_.shuts_eyes && mood_is_drawn();
    Curve mood{{std::string(controls::emote_prefix) + mood_},
               {{{}, {0}, smooth}, {risen, {waits ? faint : strength}}}};
    if (waits)
      mood.items.insert(mood.items.end(),
                        {{prosody_.phrases.back().end, {faint}, smooth}, {end_, {strength}}});
    add_track("mood", std::move(mood));
  }

  [[nodiscard]] bool mood_is_drawn() const {
    const Layer& emotes = character_.emotes;
    const auto moved = emotes.controllers_of(emotes.expressions[*emotes.find(mood_)]);
    return std::any_of(moved.begin(), moved.end(),
                       [](const Controller& each) { return each.action == Action::pick; });
  }

  void add_gestures() {
    // A gesture peaks on its syllable, and a stress is known only part of the way through that.
    constexpr Time stress_lead = 200_ms;
    for (const Prosody::Stress& stress : prosody_.stresses)
      offer(Kind::emphasis, stress.time - stress_lead, stress.level);
    for (const Prosody::Phrase& phrase : prosody_.phrases) {
      offer(Kind::speech_start, phrase.start - stress_lead, 1);
      offer(Kind::speech_stop, phrase.end, 1);
    }
    std::stable_sort(gestures_.begin(), gestures_.end(),
                     [](const Launch& a, const Launch& b) { return a.time < b.time; });
    // An emote finishes before it comes again.
    std::map<std::string, Time> free_from;
    Launches kept;
    for (Launch& gesture : gestures_) {
      Time& free = free_from[gesture.effect];
      if (gesture.time < free) continue;
      const Time usual = length_of(gesture.effect);
      free = gesture.time + gesture.duration.value_or(usual);
      gesture.effect = name_of({gesture.effect, Emote{.duration = usual}});
      kept.items.push_back(std::move(gesture));
    }
    add_track("gestures", std::move(kept));
  }

  /// With its components' own holds, or else with this one.
  [[nodiscard]] Time length_of(std::string_view emote, std::optional<Time> hold = {}) const {
    const Layer& emotes = character_.emotes;
    Time length = MouthFrame::length;
    for (const Controller& controller : emotes.controllers_of(emotes.expressions[*emotes.find(emote)]))
      length = std::max(
          length, controller.timing.end() - controller.timing.hold + hold.value_or(controller.timing.hold));
    return length;
  }

  void offer(Kind kind, Time time, float level) {
    constexpr Time least_room = 400_ms;
    const std::vector<EmotePool>& pools = character_.sheet.pools;
    const auto is_moods = [&](const EmotePool& pool) {
      return pool.kind == kind && !mood_.empty() && pool.name == mood_;
    };
    const bool mood_has_pool = std::any_of(pools.begin(), pools.end(), is_moods);
    for (std::size_t i = 0; i < pools.size() && time + least_room <= end_; ++i) {
      const EmotePool& pool = pools[i];
      if (mood_has_pool ? !is_moods(pool) : pool.kind != kind || !pool.enabled) continue;
      const Random random = random_.at(gesture_source).at(i).at(time.us);
      const auto draw = draw_from(pool, level, random);
      if (!draw) continue;
      const std::string& emote = pool.emotes[draw->emote];
      const double strength = temper_.energy * maths::lerp(pool.strength.low, pool.strength.high, draw->part);
      Launch& launch = gestures_.emplace_back(
          Launch{std::max(time, Time{}), emote, {}, hundredths(std::min(strength, 1.0))});
      if (pool.hold) launch.duration = length_of(emote, draw_time(*pool.hold, random.at(2)));
    }
  }

  /// Speakers look away as they begin a thought, and are back before they end it.
  void add_glances() {
    if (!character_.sheet.gaze.glances) return;
    Time due;
    for (const Prosody::Phrase& phrase : prosody_.phrases) {
      for (Time time = std::max(due, phrase.start + 100_ms); time + 900_ms < phrase.end; time = due) {
        const Random random = random_.at(glance_source).at(time.us);
        const Time length = std::min(between(700, 1200, random.at(0)), phrase.end - time - 200_ms);
        const bool is_left = random.at(1).unit() < 0.5;
        const bool is_up = random.at(2).unit() < temper_.upward_share;
        const GazeAngles field = character_.sheet.gaze.glance_field;
        const Look look{is_left ? field.yaw_deg : -field.yaw_deg, is_up ? field.pitch_deg : -field.pitch_deg};
        const std::string name =
            fmt::format("glance {} {}", is_up ? "up" : "down", is_left ? "left" : "right");
        glances_.items.push_back(
            {time, name_of({name, look}), length, hundredths(random.at(3).between(0.7, 1))});
        due = time + length + between(1500 * temper_.glance_gap, 3500 * temper_.glance_gap, random.at(4));
      }
    }
    add_track("glances", glances_);
  }

  /// People blink as a phrase ends and as their eyes come back, and otherwise when one is due.
  void add_blinks() {
    constexpr Time closing = 70_ms;
    constexpr Time length = 240_ms;
    std::vector<Time> chances = {end_};
    for (const Prosody::Phrase& phrase : prosody_.phrases)
      chances.push_back(std::min(phrase.end, end_ - length));
    for (const Launch& glance : glances_.items) chances.push_back(glance.time + *glance.duration - 300_ms);
    std::sort(chances.begin(), chances.end());

    const Between<Time> interval = character_.sheet.blinks.interval;
    const Time least_gap = std::max(length * 2, interval.low / 2);
    Curve lids{{std::string(controls::blink)}};
    Time last = Time{} - least_gap;
    for (auto chance = chances.begin(); chance != chances.end();) {
      const Time due = last + std::max(least_gap, draw_time(interval, random_.at(blink_source).at(last.us)));
      const Time time = due + least_gap < *chance ? due - due % 10_ms + 10_ms : *chance++;
      if (time < last + least_gap || time + length > end_) continue;
      lids.items.insert(lids.items.end(),
                        {{time, {0}, smooth}, {time + closing, {1}, smooth, 40_ms}, {time + length, {0}}});
      last = time;
    }
    add_track("blinks", std::move(lids));
  }

  /// The head drifts while the voice goes on, and settles in the pauses.
  void add_sway() {
    Curve head{{std::string(controls::head_yaw), std::string(controls::head_pitch),
                std::string(controls::head_roll)},
               {{{}, {0, 0, 0}, smooth}}};
    for (const Prosody::Phrase& phrase : prosody_.phrases) {
      if (phrase.start > head.items.back().time + 500_ms)
        head.items.push_back({phrase.start, head.items.back().values, smooth});
      for (Time time = std::max(phrase.start, head.items.back().time); time < phrase.end;) {
        const Random random = random_.at(head_source).at(time.us);
        time += between(600, 1300, random.at(0));
        const auto angle = [&](int axis, double most_deg) {
          return hundredths(temper_.energy * random.at(axis).between(-most_deg, most_deg));
        };
        if (time + 400_ms < end_)
          head.items.push_back({time, {angle(1, 4), angle(2, 2.5), angle(3, 3)}, smooth});
      }
    }
    head.items.push_back({end_, {0, 0, 0}});
    add_track("head", std::move(head));
  }

  const Prosody& prosody_;
  const Character::Data& character_;
  std::string mood_;
  Temper temper_;
  Random random_;
  Score& score_;
  Time end_;
  std::vector<Launch> gestures_;
  Launches glances_;
};

/// As the character spells it. Empty for none.
Result<std::string> mood_named(std::string_view wanted, const Character::Data& character) {
  std::vector<std::string_view> names;
  for (const BakedExpression& emote : character.emotes.expressions) names.emplace_back(emote.name);
  for (const EmotePool& pool : character.sheet.pools) {
    if (pool.kind == Kind::emphasis && !pool.enabled) names.emplace_back(pool.name);
  }
  if (std::find(names.begin(), names.end(), wanted) != names.end()) return std::string(wanted);
  for (const std::string_view name : names) {
    if (equal_ignoring_case(name, wanted)) return std::string(name);
  }
  if (wanted.empty() || equal_ignoring_case(wanted, "neutral")) return "";
  const std::string guess = did_you_mean(wanted, names);
  names.insert(names.begin(), "neutral");
  return failure({}, "the character has no emote for the mood " + in_quotes(wanted),
                 guess.empty() ? printable(fmt::format("choose from {}", fmt::join(names, ", "))) : guess);
}

}  // namespace

void Prosody::add(Time time, bool sounds, bool speaking, float emphasis) {
  if (sounding_) phrases.back().end = time;
  if (sounds && !in_phrase_) phrases.push_back({time, time});
  sounding_ = sounds;
  in_phrase_ = sounds || (in_phrase_ && speaking);
  if (emphasis > 0) stresses.push_back({time, emphasis});
}

Result<void> add_delivery(const Prosody& prosody, const Character& character, const VoiceOptions& options,
                          Score& score) {
  return mood_named(options.mood, character.data()).map([&](std::string&& mood) {
    Director(prosody, character.data(), std::move(mood), options.seed, score).direct();
  });
}

}  // namespace troupe
