#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "haptics/flatten.hpp"
#include "troupe/formats/common/options.hpp"

namespace troupe::touch {

/// What a touch format can hold, beyond one actuator's level over time.
struct Platform {
  std::string_view format;  ///< Its name, under which its reader keeps extras.
  std::string_view title;   ///< For messages.
  bool holds_media = false;
  bool holds_actuators = false;
};

/// The timelines that launch anything haptic, however indirectly, or that came from `format`.
std::vector<std::string> timelines_with_touch(const Score& score, std::string_view format = {});

/// Gives `visit` each of these timelines with all that it launches, until it returns false. It costs no more
/// than the parts' size.
void for_each_part(const Score& score, std::span<const std::string> timelines,
                   const std::function<bool(Score)>& visit);

/// Those that the options ask for. Fails if there are none.
[[nodiscard]] Result<std::vector<std::string>> chosen_timelines(const Score& score,
                                                                const ExportOptions& options,
                                                                const Platform& platform, Report& report);

/// One timeline on its way into a touch format. Each way of looking at it reports what that way loses.
class Passage {
 public:
  /// `part` is as from `extract_timeline`. It refers to `report`, which is told of all that is not touch.
  [[nodiscard]] static Result<Passage> of(Score part, const ExportOptions& options, const Platform& platform,
                                          Report& report);
  /// For a format that holds one timeline: the first of those chosen.
  [[nodiscard]] static Result<Passage> of_first(const Score& score, const ExportOptions& options,
                                                const Platform& platform, Report& report);

  /// The timeline first, with the touch and media that it launches. It is in range, unless it came from this
  /// format.
  [[nodiscard]] const Score& score() const { return score_; }
  [[nodiscard]] const Timeline& timeline() const { return score_.timelines[0]; }
  /// Null for a launch of a timeline.
  [[nodiscard]] const Effect* effect_of(const Launch& launch) const;
  [[nodiscard]] bool came_from(std::string_view format) const {
    return find(timeline().extras, format) != nullptr;
  }
  [[nodiscard]] const Clip& clip() const { return clip_; }
  [[nodiscard]] Result<Time> length() const;

  /// Whether nothing but its effects' own lengths ends them: it has no control curve, and no timeline is cut
  /// short or weighted. The outermost's controls are left to the caller if `own_controls` is true.
  [[nodiscard]] bool is_plain(bool own_controls) const;

  /// Every haptic launch at each time that it plays, if it is plain.
  [[nodiscard]] Result<std::vector<Launch>> unrolled_launches() const;

  /// All of it as one contour in order. If it is one already, each point is kept.
  [[nodiscard]] Result<haptics::Contour> contour(haptics::Taps taps) const;
  /// Null unless the timeline is one launch of one contour, as it is.
  [[nodiscard]] const haptics::Contour* only_contour() const;
  /// Warns of what becomes of the effects in a contour.
  void report_flattening() const;
  void report_styles() const;

  /// At the clip's place.
  void warn(std::string cause, std::string remedy = {}) const;
  void note(std::string cause, std::string remedy = {}) const;

 private:
  Passage(Score score, Clip clip, std::optional<Time> until, Report& report);

  void report_unrolling() const;

  Score score_;
  Clip clip_;
  std::optional<Time> until_;
  Report* report_;
  std::unordered_map<std::string, std::size_t> haptic_effects_;
};

/// Whether a curve is on touch's gain or sharpness.
bool is_control(const Track& track);

}  // namespace troupe::touch
