#include "formats/touch/importing.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/rounding.hpp"
#include "score/extractor.hpp"
#include "score/rules.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::touch {

Result<Score> keep_playable(Score score, Report& report) {
  const auto whole = played_lengths(score);
  if (whole) return score;
  Report faults;
  std::vector<Timeline> playable;
  Extractor extractor(score);
  for (const Timeline& timeline : score.timelines) {
    const Report found = validate(extractor.part_for(timeline));
    if (found.items.empty()) playable.push_back(timeline);
    faults.items.insert(faults.items.end(), found.items.begin(), found.items.end());
  }
  score.timelines = std::move(playable);
  if (score.timelines.empty()) return failure(whole.error());
  if (const auto rest = played_lengths(score); !rest) return failure(rest.error());
  report.items.insert(report.items.end(), faults.items.begin(), faults.items.end());
  return score;
}

Time seconds_in(JsonFields& fields, std::string_view name, std::optional<double> fallback, Report& report) {
  const double seconds = fields.number(name, fallback);
  if (seconds > limits::timeline_length.seconds()) {
    fields.fail_type(name, *fields.take(name), "a number of seconds within the limit of 24 hours");
    return {};
  }
  if (seconds >= 0) return {std::llround(seconds * 1e6)};
  report.warn(line_of(*fields.take(name)), fmt::format("\"{}\" is {}, and is changed to 0", name, seconds),
              "times are never negative");
  return {};
}

std::string line_of(const Json& json) {
  return fmt::format("line {}", json.line());
}

void keep(Extras& extras, std::string_view format, std::string_view name, Json value) {
  auto own =
      std::find_if(extras.begin(), extras.end(), [&](const JsonMember& each) { return each.name == format; });
  if (own == extras.end()) own = extras.insert(own, {std::string(format), Json::Object()});
  set(*own->value.object(), name, std::move(value));
}

const Json* kept(const Extras& extras, std::string_view format, std::string_view name) {
  const Json* own = find(extras, format);
  return own != nullptr ? own->find(name) : nullptr;
}

double signed_square(double value) {
  const double square = value * std::abs(value);
  for (const int decimals : {4, 8, 12, 15}) {
    if (signed_root(rounded(square, decimals)) == value) return rounded(square, decimals);
  }
  return square;
}

double signed_root(double value) {
  return std::copysign(std::sqrt(std::abs(value)), value);
}

}  // namespace troupe::touch
