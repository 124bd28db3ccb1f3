#include "troupe/perform/bake.hpp"

#include <algorithm>
#include <unordered_set>

#include "haptics/ranges.hpp"
#include "player/clip_data.hpp"
#include "player/touch_channels.hpp"
#include "robot/profile.hpp"
#include "robot/sound_parameters.hpp"
#include "score/playable.hpp"
#include "score/rules.hpp"
#include "troupe/robot/channels.hpp"
#include "troupe/robot/hardware.hpp"

namespace troupe {
namespace {

bool uses_robot(const Clip& clip) {
  const auto is_robots = [](const std::string& name) { return robot::vector_body().find(name).has_value(); };
  return clip.profile() == Profile::firmware || clip.data().moved != 0 || clip.data().has_sprites ||
         std::any_of(clip.channels().begin(), clip.channels().end(), is_robots);
}

}  // namespace

Result<Clip> bake(const Score& score, std::string_view timeline, const BakeOptions& options) {
  auto part = playable_part(score, timeline);
  if (!part) return failure(part.error());
  const auto lengths = played_lengths(*part);
  if (!lengths) return failure(lengths.error());

  const Profile profile = options.profile.value_or(part->timelines[0].profile);
  robot::apply_profile(*part, *lengths, profile, options.sequence_lengths);
  haptics::bring_into_range(*part);
  auto clip = pack(*part);
  if (!clip) return failure(clip.error());
  clip->profile = profile;
  robot::finish_profile(*clip, options.sequence_lengths);
  if (profile == Profile::firmware) {
    clip->frame_period = robot::tick;
    clip->loop_gap = robot::tick * 2;  // One to notice the end, and one to rewind.
  }
  return Clip(std::make_shared<const Clip::Data>(std::move(*clip)));
}

Body body_for(const Clip& clip) {
  return body_for({&clip, 1});
}

Body body_for(std::span<const Clip> clips) {
  const Body& vector = robot::vector_body();
  std::vector<Channel> channels;
  if (std::any_of(clips.begin(), clips.end(), uses_robot))
    channels.assign(vector.channels().begin(), vector.channels().end());
  std::unordered_set<std::string_view> added;
  for (const Clip& clip : clips) {
    for (const std::string& name : clip.channels()) {
      if (vector.find(name) || !added.insert(name).second) continue;
      channels.push_back(haptics::channel_named(name).value_or(
          Channel{.name = name,
                  .part = name.starts_with(robot::sound_parameter_prefix) ? part::audio : part::other}));
    }
  }
  return Body(std::move(channels));
}

}  // namespace troupe
