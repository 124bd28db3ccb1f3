// Sprite boxes and flipbooks, which share the last box.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "formats/vector/fit.hpp"
#include "formats/vector/track_rules.hpp"
#include "formats/vector/vocabulary.hpp"

namespace troupe::vector {
namespace {

// The robot's box for each that `sprites` names: its own if it can be, else a free one, else an empty name.
std::map<std::string, std::string> assign_boxes(const Lane& sprites, int box_count, Trace& trace) {
  std::vector<std::string> free;
  for (int number = box_count; number >= 1; --number) free.push_back(sprite_box_name(number));
  std::map<std::string, std::string> boxes;
  for (const Item& item : sprites.items) {
    const std::string& box = std::get<SpriteKey>(item).box;
    if (!boxes.contains(box)) boxes[box] = std::erase(free, box) != 0 ? box : "";
  }
  for (auto& [name, box] : boxes) {
    if (!box.empty() || free.empty()) continue;
    box = free.back();
    free.pop_back();
    trace.add_routine(fmt::format("the box {} becomes {}", in_quotes(name), box));
  }
  return boxes;
}

void fit_sprites(Lane& lane, int box_count, const Fitting& fitting) {
  const auto boxes = assign_boxes(lane, box_count, fitting.trace);
  std::map<std::string, std::vector<SpriteKey>> keys_by_box;
  for (Item& item : lane.items) {
    auto& sprite = std::get<SpriteKey>(item);
    if (boxes.at(sprite.box).empty()) {
      fitting.trace.lose(Kind::sprite, item,
                         fmt::format("the box {} is dropped, because the robot has only {}",
                                     in_quotes(sprite.box), sprite_box_count));
      continue;
    }
    sprite.box = boxes.at(sprite.box);
    if (sprite.opacity_percent != 100 && fitting.profile == Profile::full)
      fitting.trace.lose(Kind::sprite, item, ignored_opacity(sprite));
    sprite.time = fitting.move_to_tick(sprite.time);
    std::vector<SpriteKey>& keys = keys_by_box[sprite.box];
    if (!keys.empty() && keys.back().time == sprite.time) {
      // The first key of a tick is never shown, but the box glides towards it, so it goes just before.
      const Time just_before = sprite.time - 1_ms;
      const bool is_glided_to = keys.size() >= 2 && keys[keys.size() - 2].time < just_before;
      if (is_glided_to) {
        keys.back().time = just_before;
      } else {
        keys.pop_back();
      }
    }
    keys.push_back(std::move(sprite));
  }
  lane.items.clear();
  for (auto& [box, keys] : keys_by_box) lane.items.insert(lane.items.end(), keys.begin(), keys.end());
  sort_lane(lane);
}

void fit_flipbooks(Lane& lane, const Fitting& fitting) {
  std::vector<Item> fitted;
  for (Item& item : lane.items) {
    set_time(item, fitting.move_to_tick(time_of(item)));
    if (!fitted.empty() && time_of(fitted.back()) == time_of(item)) {
      fitting.trace.lose(Kind::flipbook, fitted.back(),
                         "the key is dropped, because another replaces it on the same tick");
      fitted.pop_back();
    }
    const double scanlines = std::get<Flipbook>(item).scanline_opacity;
    if (scanlines != 1 && fitting.profile == Profile::full) {
      fitting.trace.lose(
          Kind::flipbook, item,
          fmt::format("the scanline opacity of {} is ignored, because the robot draws no scanlines",
                      scanlines));
    }
    fitted.push_back(std::move(item));
  }
  lane.items = std::move(fitted);
}

bool interfere(const Lane& flipbooks, const robot::SequenceLengths& lengths) {
  std::vector<Findings> findings(flipbooks.items.size());
  judge_flipbooks(flipbooks, {}, lengths, findings);
  return std::any_of(findings.begin(), findings.end(),
                     [](const Findings& found) { return !found.errors.empty() || !found.warnings.empty(); });
}

// A flipbook is short for a sprite key and a clear. Written out, it can do without the clear that gets in the
// way.
// The last stays as it is if its length is unknown, so that the clip still lasts for it.
void spell_out(Lane& flipbooks, Lane& sprites, const robot::SequenceLengths& lengths, Trace& trace) {
  constexpr int front_layer = 10;
  trace.add_routine("flipbooks become sprite keys, which can follow each other with no gap");
  const auto end = end_of(std::get<Flipbook>(flipbooks.items.back()), lengths);
  const auto kept = flipbooks.items.end() - (end ? 0 : 1);
  SpriteKey key{.box = sprite_box_name(sprite_box_count), .layer = front_layer};
  for (auto item = flipbooks.items.begin(); item != kept; ++item) {
    key.time = time_of(*item);
    key.asset = std::get<Flipbook>(*item).sequence;
    sprites.items.emplace_back(key);
  }
  if (end && *end > key.time) {
    key.time = *end;
    key.asset = SpriteKey::clear_asset;
    sprites.items.emplace_back(key);
  }
  flipbooks.items.erase(flipbooks.items.begin(), kept);
  sort_lane(sprites);
}

}  // namespace

void fit_pictures(Lane& sprites, Lane& flipbooks, const Fitting& fitting) {
  fit_sprites(sprites, sprite_box_count - (flipbooks.items.empty() ? 0 : 1), fitting);
  fit_flipbooks(flipbooks, fitting);
  const robot::SequenceLengths& lengths = fitting.options.sequence_lengths;
  if (interfere(flipbooks, lengths)) spell_out(flipbooks, sprites, lengths, fitting.trace);
}

void separate_unmeasured_flipbooks(std::vector<Lane>& lanes, const robot::SequenceLengths& lengths,
                                   Trace& trace) {
  const auto is_unmeasured = [&](const Item& item) { return !end_of(std::get<Flipbook>(item), lengths); };
  lane_for(Kind::sprite, lanes);  // Adding it later would move the other.
  Lane& flipbooks = lane_for(Kind::flipbook, lanes);
  if (flipbooks.items.size() > 1 &&
      std::any_of(flipbooks.items.begin(), flipbooks.items.end(), is_unmeasured))
    spell_out(flipbooks, lane_for(Kind::sprite, lanes), lengths, trace);
  std::erase_if(lanes, [](const Lane& lane) { return lane.items.empty(); });
}

}  // namespace troupe::vector
