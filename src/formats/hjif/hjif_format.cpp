#include "formats/hjif/hjif_format.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <tuple>

#include "base/rounding.hpp"
#include "base/text.hpp"
#include "formats/touch/importing.hpp"
#include "haptics/authoring.hpp"
#include "haptics/contours.hpp"

namespace troupe {
namespace {

using haptics::Contour;

class Reader {
 public:
  Reader(std::string_view name, Report& report)
      : report_(report), score_{.timelines = {{.name = std::string(name)}}} {}

  Result<Score> read(const Json& document) {
    JsonFields fields(document, "the file", fault_);
    ticks_per_second_ = static_cast<double>(fields.integer("timescale", 1, 1'000'000'000, 1000));
    for (const Json& perception : fields.list("perceptions")) read_perception(perception);
    if (fault_) return failure(*fault_);
    report_.note({},
                 "each wave is read as its envelope and sharpness, and each channel as the next actuator");
    haptics::divide_long_timeline(score_);
    return touch::keep_playable(std::move(score_), report_);
  }

 private:
  Time time_in(JsonFields& fields, std::string_view name) const {
    return *Time::from_ms(std::clamp(fields.number(name, 0) * 1000 / ticks_per_second_, -1e12, 1e12));
  }

  void read_perception(const Json& perception) {
    JsonFields fields(perception, "a perception", fault_);
    const std::string modality = fields.string("perception_modality", "Other");
    if (!lower_case(modality).starts_with("vibrotactile") && !equal_ignoring_case(modality, "Other"))
      return report_.warn(touch::line_of(perception),
                          "the modality " + in_quotes(modality) + " is no vibration, so it is left out");
    library_.clear();
    made_.clear();
    for (const Json& effect : fields.list("effect_library"))
      library_[JsonFields(effect, "an effect", fault_).number("id")] = &effect;
    for (const Json& channel : fields.list("channels")) {
      JsonFields inner(channel, "a channel", fault_);
      gain_ = inner.number("gain", 1);
      for (const Json& band : inner.list("bands")) read_band(band);
      ++actuator_;
    }
  }

  void read_band(const Json& band) {
    JsonFields fields(band, "a band", fault_);
    const std::string type = fields.string("band_type");
    const bool is_taps = equal_ignoring_case(type, "Transient");
    if (!is_taps && !equal_ignoring_case(type, "VectorialWave"))
      return report_.warn(touch::line_of(band),
                          "a band of the type " + in_quotes(type) + " cannot be read, so it is left out");
    Launches launches;
    for (const Json& effect : fields.list("effects")) {
      JsonFields inner(effect, "an effect", fault_);
      const Json* shape = &effect;
      if (equal_ignoring_case(inner.string("effect_type", ""), "Reference")) {
        const auto found = library_.find(inner.number("id"));
        if (found == library_.end()) return inner.fail(effect, "this effect's \"id\" is not in the library");
        shape = found->second;
      }
      launches.items.push_back({time_in(inner, "position"), effect_for(*shape, is_taps)});
    }
    std::vector<Track>& tracks = score_.timelines[0].tracks;
    tracks.push_back({fmt::format("band {}", tracks.size() + 1), std::move(launches)});
  }

  std::string effect_for(const Json& shape, bool is_taps) {
    const auto [entry, is_new] = made_.try_emplace({&shape, actuator_ % haptics::actuator_count, is_taps});
    if (!is_new) return entry->second;
    JsonFields fields(shape, "an effect", fault_);
    if (fields.take("keyframes") == nullptr)
      report_.warn(touch::line_of(shape), "an effect with no keyframes is not felt");
    Contour contour;
    for (const Json& keyframe : fields.list("keyframes")) {
      JsonFields key(keyframe, "a keyframe", fault_);
      const Time time = time_in(key, "relative_position");
      const double amplitude = rounded(std::abs(key.number("amplitude_modulation", 0)), 6);
      const double sharpness = rounded(haptics::sharpness_of(key.number("frequency_modulation", 170)), 6);
      if (is_taps) contour.transients.push_back({time, amplitude, sharpness});
      if (!is_taps && key.take("amplitude_modulation") != nullptr)
        contour.amplitude.push_back({time, amplitude});
      if (!is_taps && key.take("frequency_modulation") != nullptr)
        contour.sharpness.push_back({time, sharpness});
    }
    entry->second = fmt::format("{} {}", score_.timelines[0].name, score_.effects.size() + 1);
    score_.effects.push_back(
        {entry->second, Haptic{std::move(contour), actuator_ % haptics::actuator_count}, gain_});
    return entry->second;
  }

  Report& report_;
  Score score_;
  double ticks_per_second_ = 1000;
  int actuator_ = 0;
  double gain_ = 1;
  std::map<double, const Json*> library_;
  std::map<std::tuple<const Json*, int, bool>, std::string> made_;
  std::optional<Diagnostic> fault_;
};

}  // namespace

const Format hjif_format{
    .name = "hjif",
    .extension = ".hjif",
    .touch_only = true,
    .recognises =
        [](const Source& source) {
          return source.json != nullptr && source.json->find("perceptions") != nullptr &&
                 source.json->find("version") != nullptr;
        },
    .read = [](const Source& source,
               Report& report) { return Reader(source.name, report).read(*source.json); },
};

}  // namespace troupe
