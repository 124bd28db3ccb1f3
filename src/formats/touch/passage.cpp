#include "formats/touch/passage.hpp"

#include <fmt/core.h>

#include <map>
#include <unordered_set>

#include "base/listing.hpp"
#include "base/text.hpp"
#include "formats/touch/strangers.hpp"
#include "haptics/ranges.hpp"
#include "player/clip_data.hpp"
#include "score/extractor.hpp"
#include "score/haptic_rules.hpp"
#include "score/outline.hpp"
#include "score/place.hpp"
#include "score/playable.hpp"
#include "score/rules.hpp"
#include "score/visit.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::touch {
namespace {

/// Gathers each haptic launch at each time that it plays.
class Unroller {
 public:
  Unroller(const Passage& passage, const Outline& outline, Unrolling unrolling)
      : passage_(passage), outline_(outline), copies_(unrolling == Unrolling::copies) {}

  /// False once there are too many.
  bool unroll(std::size_t timeline, Time origin) {
    const RepeatMap& repeats = outline_.repeats(timeline);
    for (const Track* track : playing_tracks(passage_.score().timelines[timeline])) {
      for (const Launch& launch : launches_of(*track)) {
        const std::span<const Time> times(&launch.time, 1);
        for (auto at = repeats.next(times, {}); at; at = repeats.next(times, at->played + 1_us)) {
          if (++count_ > limits::items || !add(launch, origin + at->played)) return false;
        }
      }
    }
    return true;
  }

  std::vector<Launch> launches;

 private:
  bool add(const Launch& launch, Time time) {
    if (const Outline::Target target = outline_.target_of(launch); target.is_timeline)
      return unroll(target.index, time);
    if (copies_ && passage_.effect_of(launch) != nullptr) launches.emplace_back(launch).time = time;
    return true;
  }

  const Passage& passage_;
  const Outline& outline_;
  bool copies_;
  std::size_t count_ = 0;
};

}  // namespace

bool is_control(const Track& track) {
  const auto* curve = std::get_if<Curve>(&track.content);
  return curve != nullptr && std::any_of(curve->channels.begin(), curve->channels.end(), haptics::is_control);
}

std::vector<std::string> timelines_with_touch(const Score& score, std::string_view format) {
  std::multimap<std::string_view, std::string_view> launchers;
  std::vector<std::string_view> pending;
  for (const Effect& effect : score.effects) {
    if (std::holds_alternative<Haptic>(effect.shape)) pending.emplace_back(effect.name);
  }
  for (const Timeline& timeline : score.timelines) {
    if (!format.empty() && find(timeline.extras, format) != nullptr) pending.emplace_back(timeline.name);
    for (const Track& track : timeline.tracks) {
      for (const Launch& launch : launches_of(track)) launchers.emplace(launch.effect, timeline.name);
    }
  }
  std::unordered_set<std::string_view> felt(pending.begin(), pending.end());
  for (std::size_t i = 0; i < pending.size(); ++i) {
    for (auto [at, end] = launchers.equal_range(pending[i]); at != end; ++at) {
      if (felt.insert(at->second).second) pending.push_back(at->second);
    }
  }
  std::vector<std::string> names;
  for (const Timeline& timeline : score.timelines) {
    if (felt.contains(timeline.name)) names.push_back(timeline.name);
  }
  return names;
}

void for_each_part(const Score& score, std::span<const std::string> timelines,
                   const std::function<bool(Score)>& visit) {
  const std::unordered_set<std::string_view> wanted(timelines.begin(), timelines.end());
  Extractor extractor(score);
  for (const Timeline& timeline : score.timelines) {
    if (!wanted.contains(timeline.name)) continue;
    Score part = extractor.part_for(timeline);
    if (score.timelines.size() == 1) part.extras = score.extras;
    if (!visit(std::move(part))) return;
  }
}

Result<std::vector<std::string>> chosen_timelines(const Score& score, const ExportOptions& options,
                                                  const Platform& platform, Report& report) {
  std::vector<std::string> names = timelines_with_touch(score, platform.format);
  if (!options.only_clip.empty())
    std::erase_if(names, [&](const auto& name) { return name != options.only_clip; });
  if (names.empty()) {
    return failure(options.only_clip.empty() ? "" : place_of(options.only_clip),
                   fmt::format("nothing haptic is launched, and {} holds only touch", platform.title),
                   "`troupe haptics` makes touch from sound");
  }
  if (options.only_clip.empty() && names.size() < score.timelines.size())
    report.warn({}, "the clips that have no touch are left out");
  return names;
}

Passage::Passage(Score score, Clip clip, std::optional<Time> until, Report& report)
    : score_(std::move(score)), clip_(std::move(clip)), until_(until), report_(&report) {
  for (std::size_t i = 0; i < score_.effects.size(); ++i) {
    if (std::holds_alternative<Haptic>(score_.effects[i].shape))
      haptic_effects_.emplace(score_.effects[i].name, i);
  }
}

Result<Passage> Passage::of(Score part, const ExportOptions& options, const Platform& platform,
                            Report& report) {
  if (const auto lengths = played_lengths(part); !lengths) return failure(lengths.error());
  keep_only_touch(part, platform, report);
  Result<Clip> clip = bake(part, part.timelines[0].name);
  if (!clip) return failure(clip.error());
  check(part, report);
  if (find(part.timelines[0].extras, platform.format) == nullptr) haptics::bring_into_range(part);
  Passage passage(std::move(part), std::move(*clip), options.until, report);
  if (const std::uint32_t named = passage.clip().data().actuators; !platform.holds_actuators && named > 1) {
    const bool is_one = (named & (named - 1)) == 0;
    passage.warn(is_one ? "its actuator's index is lost" : "its actuators are merged into one");
  }
  return passage;
}

Result<Passage> Passage::of_first(const Score& score, const ExportOptions& options, const Platform& platform,
                                  Report& report) {
  Result<std::vector<std::string>> names = chosen_timelines(score, options, platform, report);
  Result<Passage> passage =
      names ? of(extract_timeline(score, names->front()), options, platform, report) : failure(names.error());
  if (!passage) return passage;
  std::erase_if(*names,
                [&](const std::string& name) { return find_timeline(passage->score(), name) != nullptr; });
  if (!names->empty()) {
    report.warn({},
                fmt::format("{} holds one clip, which is {}, and not {}", platform.title,
                            in_quotes(passage->timeline().name), first_few(*names, "or", in_quotes)),
                "choose with --clip, or write to a folder");
  }
  return passage;
}

const Effect* Passage::effect_of(const Launch& launch) const {
  const auto found = haptic_effects_.find(launch.effect);
  return found != haptic_effects_.end() ? &score_.effects[found->second] : nullptr;
}

Result<Time> Passage::length() const {
  return finite_length(clip_.name(), clip_.duration(), until_);
}

void Passage::warn(std::string cause, std::string remedy) const {
  report_->warn(place_of(clip_.name()), std::move(cause), std::move(remedy));
}

void Passage::note(std::string cause, std::string remedy) const {
  report_->note(place_of(clip_.name()), std::move(cause), std::move(remedy));
}

void Passage::report_unrolling() const {
  const auto repeats = [](const Timeline& each) { return !each.repeats.empty(); };
  if (std::any_of(score_.timelines.begin(), score_.timelines.end(), repeats))
    note("its repeats are written out");
}

bool Passage::is_plain(bool own_controls) const {
  if (until_ && *until_ < clip_.duration()) return false;
  for (const Timeline& each : score_.timelines) {
    if (each.end) return false;
    for (const Track* track : playing_tracks(each)) {
      if (is_control(*track) && !(own_controls && &each == &timeline() && each.repeats.empty())) return false;
      for (const Launch& launch : launches_of(*track)) {
        if ((launch.duration || launch.magnitude) && effect_of(launch) == nullptr) return false;
      }
    }
  }
  return true;
}

Result<std::vector<Launch>> Passage::unrolled_launches() const {
  const Outline outline = Outline::of(score_).value();  // It has baked.
  if (const auto ends = length(); !ends) return failure(ends.error());
  if (!Unroller(*this, outline, Unrolling::counts).unroll(0, {})) return too_many_items(clip_.name());
  Unroller unroller(*this, outline, Unrolling::copies);
  unroller.unroll(0, {});
  report_unrolling();
  return std::move(unroller.launches);
}

const haptics::Contour* Passage::only_contour() const {
  const Effect* only = nullptr;
  if (score_.timelines.size() > 1 || !timeline().repeats.empty() || !is_plain(false)) return nullptr;
  for (const Track* track : playing_tracks(timeline())) {
    for (const Launch& launch : launches_of(*track)) {
      const Effect* effect = effect_of(launch);
      if (effect == nullptr) continue;
      const bool is_as_it_is =
          launch.time == Time{} && !launch.duration && launch.magnitude.value_or(effect->magnitude) == 1;
      if (only != nullptr || !is_as_it_is) return nullptr;
      only = effect;
    }
  }
  if (only == nullptr) return nullptr;
  // The clip's copy is in range and in order.
  const PackedEffect& packed = clip_.data().effects[static_cast<std::size_t>(only - score_.effects.data())];
  return std::get_if<haptics::Contour>(&std::get<Haptic>(packed.shape).kind);
}

Result<haptics::Contour> Passage::contour(haptics::Taps taps) const {
  if (const haptics::Contour* only = only_contour(); only != nullptr && taps == haptics::Taps::apart)
    return *only;
  report_flattening();
  return length().and_then([&](Time end) { return haptics::flatten(clip_, end, taps); });
}

void Passage::report_styles() const {
  std::vector<std::string> styled;
  for (const Effect& effect : score_.effects) {
    const auto* sweep = haptics::kind_in<haptics::MagSweep>(effect);
    if (sweep != nullptr && sweep->style != haptics::Style::smooth) styled.push_back(effect.name);
  }
  if (!styled.empty())
    note("overdrive and braking are left to the device: " + first_few(styled, "and", in_quotes));
}

void Passage::report_flattening() const {
  report_unrolling();
  report_styles();
  std::map<std::string_view, std::vector<std::string>> losses;
  for (const Effect& effect : score_.effects) {
    if (haptics::kind_in<haptics::Periodic>(effect) != nullptr)
      losses["a wave's form and style are lost, and its period becomes pulses or a sharpness"].push_back(
          effect.name);
    if (haptics::kind_in<haptics::Interpolated>(effect) != nullptr)
      losses["a blend is fixed at its own interpolant"].push_back(effect.name);
    if (haptics::kind_in<haptics::Waveform>(effect) != nullptr)
      losses["a waveform becomes its envelope"].push_back(effect.name);
  }
  for (const auto& loss : losses)
    warn(fmt::format("{}: {}", loss.first, first_few(loss.second, "and", in_quotes)));
}

}  // namespace troupe::touch
