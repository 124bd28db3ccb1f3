#pragma once

#include <gmock/gmock.h>

#include <cmath>

#include "haptics/contours.hpp"
#include "haptics/flatten.hpp"
#include "support/playing.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {

using namespace haptics;
using testing::HasSubstr;
namespace fs = std::filesystem;

/// What it has to say is added to `said`.
inline Score read_any(std::string_view bytes, std::string* said = nullptr) {
  Report report;
  Score score = must(read_score(bytes, report)).score;
  if (said != nullptr) *said += text_of(report);
  return score;
}

inline std::string written(const Score& score, std::string_view format, std::string* said = nullptr) {
  Report report;
  std::string bytes = must(write_score(score, format, {}, report));
  if (said != nullptr) *said += text_of(report);
  return bytes;
}

/// Its error, or else all that it says.
inline std::string complaints_about(std::string_view bytes) {
  Report report;
  const auto imported = read_score(bytes, report);
  return imported ? text_of(report) : error_of(imported);
}

/// To its own format again, by way of a saved score.
inline std::string round_trip(std::string_view bytes, std::string_view format) {
  return written(read_any(written(read_any(bytes), "troupe")), format);
}

inline Contour contour_of(const Score& score, Taps taps = Taps::apart) {
  const Clip clip = clip_of(score);
  return must(flatten(clip, clip.duration(), taps));
}

/// The files of a folder that their makers call valid.
inline std::vector<fs::path> valid_files(const fs::path& folder) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    const std::string name = file.filename();
    if (name.find("invalid_") == std::string::npos && name.find("validation_") == std::string::npos)
      files.push_back(file);
  }
  return files;
}

inline double number_at(const Json& json, std::string_view name) {
  return *json.find(name)->number();
}

/// Over 2,000 moments of `seconds`.
template <class Difference>
double rms_of(double seconds, const Difference& difference) {
  double squares = 0;
  for (int i = 0; i < 2000; ++i) squares += std::pow(difference(seconds * (i + 0.5) / 2000), 2);
  return std::sqrt(squares / 2000);
}

inline Time in_seconds(double seconds) {
  return *Time::from_ms(1000 * seconds);
}

/// The same, but for numbers within half a microsecond.
inline bool is_alike(const Json& a, const Json& b) {
  if (a.number() != nullptr && b.number() != nullptr) return std::abs(*a.number() - *b.number()) < 5.1e-7;
  if (a.array() != nullptr && b.array() != nullptr)
    return std::equal(a.array()->begin(), a.array()->end(), b.array()->begin(), b.array()->end(), is_alike);
  if (a.object() == nullptr || b.object() == nullptr || a.object()->size() != b.object()->size())
    return a == b;
  return std::all_of(a.object()->begin(), a.object()->end(), [&](const JsonMember& member) {
    return b.find(member.name) != nullptr && is_alike(member.value, *b.find(member.name));
  });
}

}  // namespace troupe::test
