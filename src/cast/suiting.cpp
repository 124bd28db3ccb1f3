#include "cast/suiting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/listing.hpp"
#include "base/text.hpp"
#include "character/expression_names.hpp"
#include "perform/robot_rig.hpp"
#include "robot/sound_parameters.hpp"
#include "score/controls.hpp"
#include "score/place.hpp"
#include "troupe/character/visemes.hpp"
#include "troupe/perform/bake.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

bool moves_an_avatar(const Clip& clip) {
  return std::any_of(clip.channels().begin(), clip.channels().end(), [](const std::string& name) {
    return name.starts_with("bone.") || name.starts_with("shape.");
  });
}

}  // namespace

bool directs_a_character(const Clip& clip) {
  return std::any_of(clip.channels().begin(), clip.channels().end(), controls::is_control);
}

bool needs_a_character(const Clip& clip) {
  return directs_a_character(clip) || moves_an_avatar(clip);
}

bool moves_the_robot(const Clip& clip) {
  return body_for(clip).find(robot::vector_body().channels()[0].name).has_value();
}

bool is_spontaneous(const Clip& clip, const Character& character) {
  return !RobotRig::suits(character.body()) || directs_a_character(clip);
}

std::string_view stock_character_for(const Clip& clip) {
  return moves_the_robot(clip) ? "vector" : "head";
}

bool directs_a_character(const Score& score) {
  const auto any_control = [](const std::vector<std::string>& names) {
    return std::any_of(names.begin(), names.end(), controls::is_control);
  };
  for (const Timeline& timeline : score.timelines) {
    for (const Track& track : timeline.tracks) {
      const auto* curve = std::get_if<Curve>(&track.content);
      if (curve != nullptr && any_control(curve->channels)) return true;
    }
  }
  return std::any_of(score.effects.begin(), score.effects.end(),
                     [&](const Effect& effect) { return any_control(channels_of(effect)); });
}

void warn_of_missing_channels(const Clip& clip, const Character& character, Report& report) {
  const auto is_viseme = [](const std::string& name) { return name.starts_with(controls::viseme_prefix); };
  const std::vector<std::string_view> visemes = expression_names(character.sheet(), Expression::Kind::viseme);
  const auto shows = [&](std::string_view viseme) {
    const std::string channel = std::string(controls::viseme_prefix).append(viseme);
    return std::find(clip.channels().begin(), clip.channels().end(), channel) != clip.channels().end();
  };
  const bool has_visemes = !visemes.empty();
  if (std::any_of(clip.channels().begin(), clip.channels().end(), is_viseme) &&
      std::none_of(visemes.begin(), visemes.end(), shows)) {
    report.note(place_of(clip.name()),
                fmt::format("the character has {} visemes, so its speech does not show",
                            has_visemes ? "none of these" : "no"),
                has_visemes ? "`troupe perform --character` makes a score for its own" : "");
  }

  std::vector<std::string> missing;
  for (const std::string& name : clip.channels()) {
    if (!character.body().find(name) && !name.starts_with(robot::sound_parameter_prefix))
      missing.push_back(name);
  }
  if (missing.empty()) return;
  std::vector<std::string_view> known;
  for (const Channel& channel : character.body().channels()) known.emplace_back(channel.name);
  const std::string guess = is_viseme(missing[0])
                                ? fmt::format("the visemes are {}", fmt::join(viseme_names, ", "))
                                : did_you_mean(missing[0], known);
  missing = without_axes(std::move(missing));
  report.warn(place_of(clip.name()),
              fmt::format("the character has no {}, so {} not played", first_few(missing, "or", in_quotes),
                          missing.size() == 1 ? "that is" : "those are"),
              guess.empty() ? "`troupe rig` lists what it has" : guess);
}

std::vector<std::string> without_axes(std::vector<std::string> channels) {
  for (std::string& name : channels) {
    const bool has_axes =
        name.starts_with("bone.") || name.starts_with("node.") || name.starts_with("material.");
    if (has_axes && name[name.size() - 2] == '.') name.resize(name.size() - 2);
  }
  channels.erase(std::unique(channels.begin(), channels.end()), channels.end());
  return channels;
}

}  // namespace troupe
