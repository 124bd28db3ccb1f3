#pragma once

#include <array>

#include "formats/common/format.hpp"
#include "formats/touch/steps.hpp"
#include "formats/xml/xml.hpp"

namespace troupe::android {

inline constexpr std::string_view format = "android";

/// One of a phone's ready-made effects, with a nominal shape: each maker's differs.
struct Primitive {
  std::string_view name;
  int id;
  int ms;
  double peak;
  double peak_at;  ///< A part of its length. Below 0 for a tap.
  double sharpness;
};
inline constexpr std::array<Primitive, 8> primitives{{
    {"click", 1, 12, 1, -1, 0.7},
    {"tick", 7, 5, 0.5, -1, 0.95},
    {"low_tick", 8, 12, 0.5, -1, 0.2},
    {"thud", 2, 300, 1, 0.05, 0.2},
    {"spin", 3, 150, 0.7, 0.5, 0.45},
    {"quick_rise", 4, 150, 1, 0.95, 0.6},
    {"slow_rise", 5, 500, 1, 0.98, 0.6},
    {"quick_fall", 6, 100, 1, 0, 0.6},
}};

/// One timeline in each way that a phone may take.
struct Vibration {
  struct Tap {
    std::int64_t start_ms;
    const Primitive* primitive;
    double scale;
  };

  haptics::Contour contour;  ///< With its taps apart.
  std::vector<Tap> taps;     ///< Empty unless they are all of it, and none would overlap.
  std::vector<touch::Step> waveform;
};

/// Reports what is lost as primitives, if it has taps, and otherwise as a waveform.
[[nodiscard]] Result<Vibration> vibration_of(const touch::Passage& passage);

/// A timeline for each effect in the document. The first, if it has no id, is called `name`.
[[nodiscard]] Result<Score> score_of(const xml::Element& root, std::string_view name, Report& report);

[[nodiscard]] Result<std::string> write_kotlin(const Score& score, const ExportOptions& options,
                                               Report& report);

}  // namespace troupe::android
