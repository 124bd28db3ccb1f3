#include "show/unpacking.hpp"

#include <fmt/core.h>

#include "perform/play_counts.hpp"
#include "score/place.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::show {
namespace {

constexpr double most_items = 1e6;

/// A viewer passes each launch, move and cue one by one.
Result<void> check_workload(const Score& score, const Clip& clip) {
  const Score played = extract_timeline(score, clip.name());
  return Outline::of(played).and_then([&](const Outline& outline) -> Result<void> {
    const PlayCounts counts = count_plays(played, outline)[0];
    if (counts.total() <= most_items && !counts.floods(clip.duration())) return {};
    return failure(
        place_of(clip.name()),
        fmt::format("it starts {:.0f} launches, moves and cues, and the limit in a world is {:.0f}, or "
                    "{:.0f} a second",
                    counts.total(), most_items, PlayCounts::most_per_second),
        "loop the performance in place of a long repeat");
  });
}

Result<std::shared_ptr<const Pack>> open_pack(Pack::Holds holds, std::string_view bytes) {
  return Pack::open(holds, bytes).map([](Pack&& pack) {
    return std::make_shared<const Pack>(std::move(pack));
  });
}

}  // namespace

std::string path_of(const SoundId& sound) {
  return fmt::format("sounds/{}", sound.id);
}

Result<PackedActor> PackedActor::open(std::string_view bytes) {
  const auto pack = open_pack(Pack::Holds::character, bytes);
  if (!pack) return failure(pack.error());
  Report told_when_packed;
  return load_actor(**pack, (*pack)->main(), {}, told_when_packed).map([&](Actor&& loaded) {
    return PackedActor{*pack, std::move(loaded)};
  });
}

Result<Act> Act::open(std::string_view bytes, std::string_view timeline) {
  const auto pack = open_pack(Pack::Holds::score, bytes);
  if (!pack) return failure(pack.error());
  Report told_when_packed;
  const Result<Imported> imported = (*pack)->read((*pack)->main()).and_then([&](const std::string& text) {
    return read_score(text, told_when_packed);
  });
  if (!imported) return failure(imported.error());
  const Score& score = imported->score;
  if (timeline.empty() && !score.timelines.empty()) timeline = score.timelines[0].name;

  const auto index = pictures::SpriteIndex::open(**pack, std::string(sprites_folder), told_when_packed);
  if (!index) return failure(index.error());
  const Result<Clip> baked = bake(score, timeline, {.sequence_lengths = index->lengths()});
  if (!baked) return failure(baked.error());
  return check_workload(score, *baked).map([&] {
    return Act{*pack, *baked, index->load(pictures::sprites_named_in(score), told_when_packed)};
  });
}

}  // namespace troupe::show
