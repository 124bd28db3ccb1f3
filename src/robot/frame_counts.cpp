#include "robot/frame_counts.hpp"

namespace troupe::robot {

void note_frame_counts(Clip::Data& clip, const SequenceLengths& sequence_lengths) {
  const bool is_wanted = clip.profile == Profile::firmware && sequence_lengths;
  const auto note = [&](Extras& extras, std::string_view asset, bool runs_out) {
    extras.clear();
    const std::size_t frames = is_wanted && runs_out ? sequence_lengths(asset).value_or(1) : 1;
    if (frames != 1) extras.push_back({"frames", Json(static_cast<double>(frames))});
  };
  for (Section& section : clip.sections) {
    for (Flipbook& flipbook : section.flipbooks.items) note(flipbook.extras, flipbook.sequence, true);
    for (Lane<SpriteKey>& box : section.sprite_boxes) {
      for (SpriteKey& key : box.items) {
        const bool is_blank = key.asset == SpriteKey::clear_asset || key.asset == SpriteKey::empty_asset;
        note(key.extras, key.asset, !is_blank && key.ending == SpriteKey::Ending::clear);
      }
    }
  }
}

std::optional<std::int64_t> frame_count(const Extras& extras) {
  if (extras.empty()) return std::nullopt;
  return static_cast<std::int64_t>(*extras.front().value.number());
}

}  // namespace troupe::robot
