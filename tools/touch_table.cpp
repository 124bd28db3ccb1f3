// touch_table [--check]
//
// Converts the real files under TROUPE_CORPUS between every pair of touch formats, measures what comes back,
// and rewrites the tables in docs/touch-formats.md. With --check it only says whether they are current.

#include <fmt/format.h>

#include <cmath>
#include <cstdlib>
#include <sstream>

#include "disk/files.hpp"
#include "formats/touch/passage.hpp"
#include "haptics/contours.hpp"
#include "troupe/formats/table/formats.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe {
namespace {

namespace fs = std::filesystem;
using namespace haptics;

constexpr std::array<std::string_view, 7> targets{"ivs",    "ahap",   "haptic",       "android",
                                                  "kotlin", "rumble", "web-vibration"};

template <class T>
T must(Result<T> result) {
  if (result) return std::move(*result);
  fmt::print("{}\n", to_string(result.error()));
  std::exit(1);
}

/// What a clip feels like, and what else is in it.
struct Felt {
  Points level;     // With its transients.
  Contour contour;  // With those apart.
  Time length;
  bool has_waves = false;
  bool has_repeats = false;
  bool has_audio = false;
};

Felt felt_of(const Score& score, const std::string& timeline) {
  const Clip clip = must(bake(score, timeline));
  Felt felt{must(flatten(clip, clip.duration(), Taps::folded)).amplitude,
            must(flatten(clip, clip.duration(), Taps::apart)), clip.duration()};
  const Score part = extract_timeline(score, timeline);
  for (const Effect& effect : part.effects)
    felt.has_waves = felt.has_waves || std::holds_alternative<Periodic>(std::get<Haptic>(effect.shape).kind);
  felt.has_repeats = !part.timelines[0].repeats.empty();
  for (const Track& track : part.timelines[0].tracks)
    felt.has_audio = felt.has_audio || std::holds_alternative<Media>(track.content);
  return felt;
}

void add_step(Points& level, double ms, double value) {
  const Time start = level.empty() ? Time{} : level.back().time;
  level.insert(level.end(), {{start, value}, {start + *Time::from_ms(ms), value}});
}

/// The three formats that Troupe does not read. A gamepad's level is that of its stronger motor.
Points level_in(std::string_view format, const std::string& text) {
  Points level;
  if (format == "kotlin") {
    std::string numbers = text.substr(text.find("waveform = "));
    numbers.resize(numbers.find(')'));
    std::replace_if(
        numbers.begin(), numbers.end(), [](char c) { return c < '0' || c > '9'; }, ' ');
    std::istringstream in(numbers);
    for (double ms = 0, amplitude = 0; in >> ms >> amplitude;) add_step(level, ms, amplitude / 255);
    return level;
  }
  const Json json = must(parse_json(text));
  const auto at = [&](std::string_view name, std::size_t i) {
    return *json.find(name)->array()->at(i).number();
  };
  if (format == "rumble") {
    for (std::size_t i = 0; i < json.find("low")->array()->size(); ++i)
      add_step(level, at("durations_ms", i), std::max(at("low", i), at("high", i)));
    return level;
  }
  for (const Json& call : *json.find("calls")->array()) {
    add_step(level, *call.find("time_ms")->number() - (level.empty() ? 0 : level.back().time.ms()), 0);
    for (const Json& ms : *call.find("pattern")->array())
      add_step(level, *ms.number(), 1 - level.back().value);
  }
  return level;
}

/// Of one pair of formats, over many clips.
class Tally {
 public:
  void add(const Felt& before, const Felt& after) {
    double squares = 0;
    double samples = 0;
    for (Time time = 250_us; time < std::max(before.length, after.length); time += 500_us, ++samples) {
      const double amplitude = amplitude_at(before.contour.amplitude, time);
      squares += std::pow(amplitude_at(before.level, time) - amplitude_at(after.level, time), 2);
      sharpness_squares_ +=
          amplitude *
          std::pow(value_at(before.contour.sharpness, time) - value_at(after.contour.sharpness, time), 2);
      sharpness_weight_ += amplitude;
    }
    errors_.push_back(100 * std::sqrt(squares / std::max(samples, 1.0)));
    for (const Contour::Tap& tap : before.contour.transients) {
      const auto near = first_after(after.contour.transients, tap.time - 1001_us);
      taps_.add(near != after.contour.transients.end() && near->time <= tap.time + 1_ms);
    }
    if (before.has_waves) waves_.add(after.has_waves && after.contour.transients.empty());
    if (before.has_repeats) repeats_.add(after.has_repeats);
    if (before.has_audio) audio_.add(after.has_audio);
  }

  [[nodiscard]] std::string errors() const {
    double sum = 0;
    for (const double error : errors_) sum += error;
    return fmt::format("{:.1f} / {:.1f}", sum / static_cast<double>(errors_.size()),
                       *std::max_element(errors_.begin(), errors_.end()));
  }

  [[nodiscard]] std::string survivors() const {
    std::string text;
    const auto add = [&](std::string_view word, const Count& count) {
      if (count.kept == 0) return;
      text.append(text.empty() ? "" : ", ").append(word);
      if (count.kept < count.all) text += fmt::format(" ({}%)", 100 * count.kept / count.all);
    };
    add("waves", waves_);
    add("repeats", repeats_);
    add("taps", taps_);
    add("sharpness",
        {sharpness_weight_ > 0 && sharpness_squares_ < 0.05 * 0.05 * sharpness_weight_ ? 1 : 0, 1});
    add("audio", audio_);
    return text.empty() ? "–" : text;
  }

 private:
  struct Count {
    void add(bool is_kept) {
      kept += is_kept ? 1 : 0;
      ++all;
    }

    int kept = 0;
    int all = 0;
  };

  std::vector<double> errors_;
  double sharpness_squares_ = 0;
  double sharpness_weight_ = 0;
  Count taps_;
  Count waves_;
  Count repeats_;
  Count audio_;
};

std::vector<Score> scores_in(const fs::path& folder) {
  Report ignored;
  std::vector<Score> scores;
  const std::vector<fs::path> files = must(list_files(folder, ignored));
  for (const fs::path& file : files) {
    const bool is_invalid = file.string().find("-invalid_") != std::string::npos ||
                            file.string().find("-validation_") != std::string::npos;
    if (!is_invalid) scores.push_back(must(read_score(must(read_file(file)), ignored)).score);
  }
  return scores;
}

struct Tables {
  void measure(const Score& score, const std::string& clip, bool keeps_android, std::span<Tally> tallies) {
    Report ignored;
    const Felt before = felt_of(score, clip);
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const std::string_view target = targets.at(i);
      if (target == "ivs" && !before.has_repeats && before.length > latest_start) continue;  // It is refused.
      const std::string text = must(write_score(score, target, {.only_clip = clip}, ignored));
      if (target == "kotlin" || target == "rumble" || target == "web-vibration") {
        tallies[i].add(before, {level_in(target, text)});
        continue;
      }
      const Score read = must(read_score(text, ignored)).score;
      tallies[i].add(before, felt_of(read, read.timelines.at(0).name));
      if (target == "android" && keeps_android) androids.push_back(read);
    }
  }

  void add_row(std::string_view source, const std::vector<Score>& scores) {
    std::array<Tally, targets.size()> tallies;
    int clips = 0;
    for (const Score& score : scores) {
      for (const std::string& clip : touch::timelines_with_touch(score)) {
        measure(score, clip, source != "midi" && source != "android", tallies);
        ++clips;
      }
    }
    errors += fmt::format("| `{}` ({} clip{}) |", source, clips, clips == 1 ? "" : "s");
    survivors += fmt::format("| `{}` |", source);
    for (const Tally& tally : tallies) {
      errors += " " + tally.errors() + " |";
      survivors += " " + tally.survivors() + " |";
    }
    errors += "\n";
    survivors += "\n";
  }

  std::string errors;
  std::string survivors;
  std::vector<Score> androids;
};

std::string tables_for(const fs::path& data) {
  Tables tables;
  for (const std::string_view source : {"ivs", "ivt", "ahap", "haptic", "hjif", "midi"})
    tables.add_row(source, scores_in(data / source));
  tables.add_row("android", tables.androids);
  const auto head = [](std::string_view corner) {
    return fmt::format("| {} | `{}` |\n| --- | --- | --- | --- | --- | --- | --- | --- |\n", corner,
                       fmt::join(targets, "` | `"));
  };
  return head("Error, mean / worst") + tables.errors + "\n" + head("What survives") + tables.survivors;
}

int run(bool only_checks) {
  constexpr int skipped = 77;
  const char* corpus = std::getenv("TROUPE_CORPUS");
  const fs::path data = fs::path(corpus != nullptr ? corpus : "") / "haptics/data";
  if (corpus == nullptr || !fs::is_directory(data)) {
    fmt::print("TROUPE_CORPUS lacks haptics/data\n");
    return skipped;
  }
  const fs::path page = "docs/touch-formats.md";
  constexpr std::string_view opening = "<!-- tools/touch_table.cpp writes from here... -->\n";
  const std::string old = must(read_file(page));
  const std::string tables = tables_for(data);
  const std::string text =
      old.substr(0, old.find(opening) + opening.size()) + tables + old.substr(old.find("<!-- ...to here."));
  if (!only_checks) return write_file(page, text) ? 0 : 1;
  if (text != old)
    fmt::print("{}\nThe tables in {} are not these. Run touch_table.\n", tables, page.string());
  return text == old ? 0 : 1;
}

}  // namespace
}  // namespace troupe

int main(int argc, char** argv) {
  return troupe::run(argc > 1 && std::string_view(argv[1]) == "--check");
}
