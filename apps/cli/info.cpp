#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "production/assets.hpp"
#include "production/baked_lengths.hpp"
#include "score/haptic_rules.hpp"

namespace troupe::cli {
namespace {

/// A timeline that is to be shown, and how long it plays.
struct Listed {
  const Timeline& timeline;
  Time length;
};

struct HapticSummary {
  const Effect& effect;
  std::string_view kind;
  int actuator;
  Time length;
  std::optional<Time> period;
};

std::vector<HapticSummary> haptics_in(const Score& score) {
  std::vector<HapticSummary> found;
  for (const Effect& effect : score.effects) {
    const auto* haptic = std::get_if<Haptic>(&effect.shape);
    if (haptic == nullptr) continue;
    const auto* periodic = std::get_if<haptics::Periodic>(&haptic->kind);
    found.push_back({effect, haptics::kind_names.at(haptic->kind.index()), haptic->actuator,
                     haptics::length_of(*haptic),
                     periodic != nullptr ? std::optional(periodic->period) : std::nullopt});
  }
  return found;
}

Json ms_or_null(Time time) {
  return time == Time::endless() ? Json() : Json(time.ms());
}

std::string as_json(const Document& document, const std::vector<Listed>& listed) {
  Json::Array clips;
  for (const Listed& clip : listed) {
    Json::Array tracks;
    for (const Track& track : clip.timeline.tracks) {
      tracks.emplace_back(Json::Object{{"name", track.name}, {"items", item_count(track)}});
    }
    clips.emplace_back(Json::Object{{"name", clip.timeline.name},
                                    {"duration_ms", ms_or_null(clip.length)},
                                    {"tracks", std::move(tracks)}});
  }
  Json::Object json{
      {"format", document.format}, {"file", document.path.string()}, {"clips", std::move(clips)}};
  Json::Array felt;
  for (const HapticSummary& each : haptics_in(document.score)) {
    felt.emplace_back(Json::Object{{"name", each.effect.name},
                                   {"kind", each.kind},
                                   {"duration_ms", ms_or_null(each.length)},
                                   {"magnitude", each.effect.magnitude},
                                   {"actuator", each.actuator}});
    if (each.period) felt.back().object()->push_back({"period_ms", each.period->ms()});
  }
  if (!felt.empty()) json.push_back({"haptics", std::move(felt)});
  return to_compact_text(json) + "\n";
}

std::string as_text(const Document& document, const std::vector<Listed>& listed) {
  const Score& score = document.score;
  std::string text = fmt::format("{}: {}, {}", printable(document.path.string()), document.format,
                                 counted(score.timelines.size(), "clip"));
  text += score.effects.empty() ? "\n" : ", " + counted(score.effects.size(), "effect") + "\n";
  for (const Listed& clip : listed) {
    const Timeline& timeline = clip.timeline;
    text += fmt::format("  {}: {}", printable(timeline.name), to_string(clip.length));
    if (!timeline.repeats.empty()) text += ", " + counted(timeline.repeats.size(), "repeat");
    if (!timeline.markers.empty()) text += ", " + counted(timeline.markers.size(), "marker");
    text += "\n";
    for (const Track& track : timeline.tracks) {
      text += fmt::format("    {:<24} {}{}{}\n", printable(track.name), counted(item_count(track), "item"),
                          track.mute ? ", mute" : "", track.solo ? ", solo" : "");
    }
  }
  for (const HapticSummary& each : haptics_in(score)) {
    text += fmt::format("  effect {}: {}, {}, magnitude {}{}{}\n", printable(each.effect.name), each.kind,
                        to_string(each.length), each.effect.magnitude,
                        each.period ? ", period " + to_string(*each.period) : "",
                        each.actuator != 0 ? fmt::format(", actuator {}", each.actuator) : "");
  }
  return text;
}

}  // namespace

Exit info(const InfoArguments& arguments) {
  Report report;
  std::vector<std::string> names;
  Assets assets(terminal());
  const auto show = [&](const Document& document) {
    add_clip_names(document.score, names);
    const auto lengths = baked_lengths(document.score, assets.sequence_lengths());
    if (!lengths) {
      report.items.emplace_back(lengths.error()).file = document.path.string();
      return;
    }
    std::vector<Listed> listed;
    for (std::size_t i = 0; i < lengths->size(); ++i) {
      const Timeline& timeline = document.score.timelines[i];
      if (arguments.clip.empty() || timeline.name == arguments.clip)
        listed.push_back({timeline, (*lengths)[i]});
    }
    if (listed.empty() && !arguments.clip.empty()) return;
    print(arguments.json ? as_json(document, listed) : as_text(document, listed));
  };
  for (const fs::path input : arguments.inputs) {
    if (const auto moved = assets.move_to(input, arguments.assets); !moved) return refuse(moved.error());
    for_each_document(input, terminal(), report, show);
  }
  const bool lacks_clip =
      !arguments.clip.empty() && std::count(names.begin(), names.end(), arguments.clip) == 0;
  if (lacks_clip && !names.empty()) report.items.push_back(no_such_clip(arguments.clip, names));
  tell(report, arguments.inputs.size() == 1 ? arguments.inputs[0] : "troupe");
  return report.count(Severity::error) == 0 ? Exit::success : Exit::bad_input;
}

}  // namespace troupe::cli
