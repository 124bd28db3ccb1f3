#include "formats/vector/track_rules.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "base/text.hpp"
#include "formats/vector/vocabulary.hpp"
#include "robot/firmware_clock.hpp"

namespace troupe::vector {
namespace {

// The robot's JSON loader drops any fraction.
Time whole_ms(Time time) {
  return time - time % 1_ms;
}

Time trigger_of(const Item& item) {
  return whole_ms(time_of(item));
}

bool judge_order(const Lane& lane, std::vector<Findings>& findings) {
  bool ordered = true;
  for (std::size_t i = 1; i < lane.items.size(); ++i) {
    const Time previous = trigger_of(lane.items[i - 1]);
    if (trigger_of(lane.items[i]) > previous) continue;
    ordered = false;
    findings[i].errors.push_back(fmt::format(
        "a track's times must strictly increase, but the key before this one is at {}", to_string(previous)));
  }
  return ordered;
}

void judge_boxes(const Lane& lane, std::vector<Findings>& findings) {
  std::set<std::pair<std::string_view, Time>> seen;
  for (std::size_t i = 0; i < lane.items.size(); ++i) {
    const std::string& box = std::get<SpriteKey>(lane.items[i]).box;
    if (seen.emplace(box, trigger_of(lane.items[i])).second) continue;
    findings[i].errors.push_back(fmt::format("{} has two keys at this time", in_quotes(box)));
  }
}

void judge_skips(const Lane& lane, std::vector<Findings>& findings) {
  std::vector<robot::KeySpan> spans;
  for (const Item& item : lane.items) {
    const Time* duration = duration_of(item);
    spans.push_back({trigger_of(item), duration != nullptr ? whole_ms(*duration) : robot::tick});
  }
  const auto schedule_of = [&](std::span<const robot::KeySpan> keys) {
    return lane.kind == Kind::body ? robot::schedule_drives(keys).sent : robot::schedule_keys(keys).sent;
  };
  const auto sent = schedule_of(spans);
  for (std::size_t i = 0; i < spans.size(); ++i) {
    if (sent[i]) continue;
    const bool too_short = !robot::schedule_keys({&spans[i], 1}).sent.front();
    findings[i].warnings.push_back(
        too_short
            ? fmt::format("the key is skipped, because no {} tick falls within its {}",
                          to_string(robot::tick), to_string(spans[i].length))
            : "the key is skipped, because an earlier one overlaps it and still holds the track on its tick");
  }
}

}  // namespace

void judge_timing(const Lane& lane, std::vector<Findings>& findings) {
  if (lane.kind == Kind::sprite) return judge_boxes(lane, findings);
  const bool never_skips = lane.kind == Kind::face || lane.kind == Kind::audio || lane.kind == Kind::flipbook;
  if (judge_order(lane, findings) && !never_skips) judge_skips(lane, findings);
}

void judge_flipbooks(const Lane& flipbooks, const Lane& sprites, const robot::SequenceLengths& lengths,
                     std::vector<Findings>& findings) {
  const std::string box = sprite_box_name(sprite_box_count);
  std::set<Time> box_keys;
  for (const Item& item : sprites.items) {
    if (std::get<SpriteKey>(item).box == box) box_keys.insert(trigger_of(item));
  }
  std::set<Time> clears;
  for (std::size_t i = 0; i < flipbooks.items.size(); ++i) {
    const Time start = trigger_of(flipbooks.items[i]);
    const auto exact_end = end_of(std::get<Flipbook>(flipbooks.items[i]), lengths);
    const Time end = exact_end ? whole_ms(*exact_end) : start;
    if (clears.contains(start) || clears.contains(end)) {
      findings[i].errors.push_back(fmt::format(
          "it starts or ends just as an earlier sequence ends, so two keys collide on {}; move it by a tick",
          box));
    } else if (box_keys.contains(start) || box_keys.contains(end)) {
      findings[i].errors.push_back(fmt::format("it plays in {}, and collides with a key of that box", box));
    } else if (const auto clear = clears.upper_bound(start); clear != clears.end() && *clear < end) {
      findings[i].warnings.push_back(
          fmt::format("it overlaps an earlier sequence, whose end at {} cuts it short", to_string(*clear)));
    }
    if (exact_end) clears.insert(end);
  }
}

std::optional<Time> end_of(const Flipbook& flipbook, const robot::SequenceLengths& lengths) {
  const auto frames = lengths ? lengths(flipbook.sequence) : std::nullopt;
  if (!frames) return std::nullopt;
  return flipbook.time + robot::tick * static_cast<std::int64_t>(*frames);
}

}  // namespace troupe::vector
