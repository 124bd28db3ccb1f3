#include "formats/android/android_formats.hpp"

#include <fmt/core.h>

#include "formats/android/android.hpp"
#include "formats/touch/importing.hpp"

namespace troupe {
namespace android {
namespace {

using xml::Element;

bool recognises(const Source& source) {
  const std::string root = xml::root_name(source.bytes);
  return root == "vibration-effect" || root == "vibration-select" || root == "vibration" ||
         root == "haptic-feedback-constants";
}

/// A phone's ready-made effects, its default strength and its endless repeats have no place in a score, so
/// the document is kept with it.
Result<Score> read(const Source& source, Report& report) {
  return xml::parse(source.bytes).and_then([&](const Element& root) {
    return score_of(root, source.name, report).map([&](Score&& score) {
      touch::keep(score.extras, format, "name", source.name);
      touch::keep(score.extras, format, "document", xml::to_json(root));
      return std::move(score);
    });
  });
}

/// The document that the score was read from, unless it has been edited since.
std::optional<Element> unedited(const Score& score, Report& report) {
  const Json* name = touch::kept(score.extras, format, "name");
  const Json* kept = touch::kept(score.extras, format, "document");
  std::optional<Element> root = kept != nullptr ? xml::from_json(*kept) : std::nullopt;
  if (!root || name == nullptr || name->string() == nullptr) return std::nullopt;
  Report ignored;
  const Result<Score> read_again = score_of(*root, *name->string(), ignored);
  if (read_again && read_again->effects == score.effects && read_again->timelines == score.timelines)
    return root;
  report.note({}, "it is no longer all that was read from Android's XML, so it is fitted to that anew");
  return std::nullopt;
}

/// An effect holds one kind of child. Envelopes are left to Kotlin, since an older phone would refuse the
/// file.
Element effect_of(const Vibration& vibration) {
  Element effect{.name = "vibration-effect"};
  std::int64_t free_from = 0;
  for (const Vibration::Tap& tap : vibration.taps) {
    effect.children.push_back({"primitive-effect",
                               {{"name", std::string(tap.primitive->name)},
                                {"scale", fmt::format("{}", tap.scale)},
                                {"delayMs", std::to_string(tap.start_ms - free_from)}}});
    free_from = tap.start_ms + tap.primitive->ms;
  }
  if (!effect.children.empty()) return effect;
  Element& waveform = effect.children.emplace_back(Element{.name = "waveform-effect"});
  for (const touch::Step& step :
       vibration.waveform.empty() ? std::vector{touch::Step{1}} : vibration.waveform)
    waveform.children.push_back(
        {"waveform-entry",
         {{"durationMs", std::to_string(step.ms)}, {"amplitude", std::to_string(step.levels[0])}}});
  return effect;
}

Result<std::string> write(const Score& score, const ExportOptions& options, Report& report) {
  const bool is_whole = !options.until && (options.only_clip.empty() || score.timelines.size() == 1);
  if (const auto root = is_whole ? unedited(score, report) : std::nullopt) return xml::to_text(*root);
  return touch::Passage::of_first(score, options, {format, "Android's XML"}, report)
      .and_then(vibration_of)
      .map([](const Vibration& vibration) { return xml::to_text(effect_of(vibration)); });
}

constexpr Format with_extension(std::string_view extension) {
  return {.name = format,
          .extension = extension,
          .one_clip_per_file = true,
          .touch_only = true,
          .recognises = recognises,
          .read = read,
          .write = write};
}

}  // namespace
}  // namespace android

const Format android_format = android::with_extension(".xml");
const Format android_ahv_format = android::with_extension(".ahv");
const Format kotlin_format{
    .name = "kotlin", .extension = ".kt", .touch_only = true, .write = android::write_kotlin};

}  // namespace troupe
