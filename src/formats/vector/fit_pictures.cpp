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
std::map<std::string, std::string> assign_boxes(const Lane& sprites, int box_count, Losses& losses) {
  std::vector<std::string> free;
  for (int number = box_count; number >= 1; --number) free.push_back(sprite_box_name(number));
  std::map<std::string, std::string> boxes;
  for (const Item& item : sprites.items) {
    const std::string& box = std::get<SpriteKey>(item).box;
    if (!boxes.contains(box)) boxes[box] = std::erase(free, box) != 0 ? box : "";
  }
  for (auto& [name, box] : boxes) {
    if (!box.empty()) continue;
    if (free.empty()) {
      losses.add(track_name(Kind::sprite), fmt::format("the box {} is dropped, because the robot has only {}",
                                                       in_quotes(name), sprite_box_count));
      continue;
    }
    box = free.back();
    free.pop_back();
    losses.add(track_name(Kind::sprite), fmt::format("the box {} becomes {}", in_quotes(name), box));
  }
  return boxes;
}

void fit_sprites(Lane& lane, int box_count, const Fitting& fitting) {
  const auto boxes = assign_boxes(lane, box_count, fitting.losses);
  std::map<std::string, std::vector<SpriteKey>> keys_by_box;
  for (Item& item : lane.items) {
    auto& sprite = std::get<SpriteKey>(item);
    sprite.box = boxes.at(sprite.box);
    if (sprite.box.empty()) continue;
    if (sprite.opacity_percent != 100 && fitting.profile == Profile::full) {
      fitting.losses.add(track_name(Kind::sprite),
                         "an opacity is kept, but the robot draws every sprite opaque");
    }
    sprite.time = fitting.move_to_tick(Kind::sprite, sprite.time);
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
    set_time(item, fitting.move_to_tick(Kind::flipbook, time_of(item)));
    if (!fitted.empty() && time_of(fitted.back()) == time_of(item)) {
      fitting.losses.add(track_name(Kind::flipbook),
                         "a key is dropped, because another replaces it on the same tick");
      fitted.pop_back();
    }
    if (std::get<Flipbook>(item).scanline_opacity != 1 && fitting.profile == Profile::full) {
      fitting.losses.add(track_name(Kind::flipbook),
                         "a scanline opacity is kept, but the robot draws no scanlines");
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
void spell_out(Lane& flipbooks, Lane& sprites, const robot::SequenceLengths& lengths) {
  constexpr int front_layer = 10;
  SpriteKey key{.box = sprite_box_name(sprite_box_count), .layer = front_layer};
  for (const Item& item : flipbooks.items) {
    key.time = time_of(item);
    key.asset = std::get<Flipbook>(item).sequence;
    sprites.items.emplace_back(key);
  }
  const auto end = end_of(std::get<Flipbook>(flipbooks.items.back()), lengths);
  if (end && *end > key.time) {
    key.time = *end;
    key.asset = clear_asset;
    sprites.items.emplace_back(key);
  }
  flipbooks.items.clear();
  sort_lane(sprites);
}

}  // namespace

void fit_pictures(Lane& sprites, Lane& flipbooks, const Fitting& fitting) {
  fit_sprites(sprites, sprite_box_count - (flipbooks.items.empty() ? 0 : 1), fitting);
  fit_flipbooks(flipbooks, fitting);
  if (!interfere(flipbooks, fitting.options.sequence_lengths)) return;
  fitting.losses.add(track_name(Kind::flipbook),
                     "its sequences run into each other, so they become sprite box keys");
  spell_out(flipbooks, sprites, fitting.options.sequence_lengths);
}

}  // namespace troupe::vector
