#pragma once

#include "formats/common/format.hpp"
#include "formats/touch/passage.hpp"
#include "haptics/contours.hpp"

// Apple's haptic patterns. An intensity is the square root of an amplitude, and so is its control of a gain.

namespace troupe::ahap {

inline constexpr std::string_view format = "ahap";

inline constexpr std::string_view transient_type = "HapticTransient";
inline constexpr std::string_view continuous_type = "HapticContinuous";
inline constexpr std::string_view audio_type = "AudioCustom";
inline constexpr std::string_view intensity_control = "HapticIntensityControl";
inline constexpr std::string_view sharpness_control = "HapticSharpnessControl";

inline constexpr std::size_t most_points = 16;  ///< In a curve that is written.

/// An event parameter, and what stands in if it is missing. Apple leaves that to the device.
struct Parameter {
  std::string_view id;
  double fallback;
};
inline constexpr Parameter intensity{"HapticIntensity", 1};
inline constexpr Parameter sharpness{"HapticSharpness", 0.5};
inline constexpr Parameter volume{"AudioVolume", 1};

/// The way of a gain between two keys whose square roots are joined by a straight line.
Easing squared_line(double from_gain, double to_gain);

[[nodiscard]] Result<Score> read(const Source& source, Report& report);
[[nodiscard]] Result<std::string> write(const Score& score, const ExportOptions& options, Report& report);

/// A pattern's entries as text, within Apple's limits. `extras` hold what the reader kept of each.
class Pattern {
 public:
  void add_transient(Time time, double tap_intensity, double tap_sharpness, const Extras& extras = {});
  /// In pieces of up to 30 s.
  void add_continuous(Time time, Time length, double hum_intensity, double hum_sharpness,
                      const Extras& extras = {});
  void add_audio(const Media& media, const Extras& extras);
  /// In chained curves of up to 16 points.
  void add_curve(std::string_view control, std::span<const haptics::Point> points, const Extras& extras = {});

  void add_entry(const Json& entry);

  /// Room that is never used costs nothing, while growing would hold an hour's text twice.
  void reserve(std::size_t bytes) { text_.reserve(bytes); }
  [[nodiscard]] std::size_t size() const { return text_.size(); }

  /// The whole file. `order` is what the reader kept, if anything.
  std::string finish(const Json::Object& members, const Json* order) &&;

 private:
  void add_entry(std::string_view kind, Json::Object content, const Extras& extras);
  void add_event(Json::Object event, std::initializer_list<std::pair<Parameter, double>> values,
                 const Extras& extras);

  std::string text_;  // An entry on each line, which ends with a comma.
};

/// For what is more than events and controls: one long event, shaped by curves that spare the transients.
void add_contour(const touch::Passage& passage, haptics::Contour contour, Pattern& pattern);

}  // namespace troupe::ahap
