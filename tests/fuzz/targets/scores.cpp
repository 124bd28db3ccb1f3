// Every format that holds a score.

#include "base/wav.hpp"
#include "formats/troupe/fixtures.hpp"
#include "formats/vector/clip_file.hpp"
#include "playback.hpp"
#include "support/support.hpp"
#include "targets.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::fuzz {
namespace {

bool read_and_use(std::string_view bytes) {
  Report report;
  const Result<Imported> imported = read_score(bytes, report);
  if (!imported) return false;
  const std::uint64_t choice = choice_for(bytes);
  use_score(imported->score, choice);
  // Its own format has the most to keep.
  const ExportOptions options{.until = 1500_ms};
  if (choice % 4 == 0) std::ignore = write_score(imported->score, imported->format, options, report);
  if (choice % 4 == 1) std::ignore = check_for_target(bytes, imported->format, options, report);
  return true;
}

/// Troupe's own scores, as far as the format can hold them.
Seeds exports_as(std::string_view format) {
  std::vector<Score> scores;
  for (const char* name : {"heartbeat", "sneeze", "greeting", "lovestruck"})
    scores.push_back(test::read_troupe(test::read_bytes("examples/" + std::string(name) + ".troupe")));
  for (std::uint64_t seed = 0; seed < 12; ++seed) scores.push_back(test::random_score(seed));
  Seeds seeds;
  for (const Score& score : scores) {
    Report report;
    const ExportOptions options{.until = 1000_ms, .only_clip = score.timelines.at(0).name};
    const Result<std::string> bytes = write_score(score, format, options, report);
    if (bytes && bytes->size() < 16 << 10) seeds.push_back(*bytes);
  }
  return seeds;
}

Target exported(std::string_view format) {
  return {format, read_and_use, [format] { return exports_as(format); }};
}

bool read_either_robots(std::string_view bytes) {
  std::ignore = vector::decode_binary(bytes, vector::Robot::cozmo);
  return read_and_use(bytes);
}

std::string chunk(std::string_view id, const std::string& content) {
  return std::string(id) + std::string(3, '\0') + static_cast<char>(content.size()) + content;
}

Seeds songs() {
  using namespace std::string_literals;
  const std::string tempo = "\0\xff\x51\3\x07\xa1\x20\x60\xff\x51\3\x03\0\0\0\xff\x2f\0"s;
  const std::string notes =
      "\0\xc0\5\0\x90\x3c\x40\x30\x3e\x50\0\xb0\x40\x7f\x30\x80\x3c\0\0\xf0\1\xf7\0\x99\x24\x64\x81\0\xb0\x40"
      "\0"
      "\0\x90\x3e\0\0\xff\x2f\0"s;
  Seeds seeds;
  for (const std::string& header : {"\0\1\0\2\0\x60"s, "\0\2\0\2\xe7\x28"s})
    seeds.push_back(chunk("MThd", header) + chunk("MTrk", tempo) + chunk("MTrk", notes));
  seeds.push_back("RIFF\xff\0\0\0RMIDdata"s + static_cast<char>(seeds[0].size()) + "\0\0\0"s + seeds[0]);
  return seeds;
}

Seeds binary_timelines() {
  using namespace std::string_literals;
  const std::string effect = "\x30\x10\0\x20\0\x10\0\0\x20\x08\0\0\x7f\x83\x57\x11"s;
  const std::string timeline =
      "\xf1\xe0\0\xe2\0\x10\xd0\0\x40\xd1\x30\xd2\x05\0\xf2\xe2\0\0\xe2\0\x80\xe5\3\xff"s;
  return {"\1\0\2\0\x2c\0\x0c\0"s + "\0\0\x10\0"s + effect + timeline + "\0\0\4\0a\0\0\0b\0\0\0"s};
}

/// A wave is a library's effect, which a score names by its path.
bool play_as_a_waveform(std::string_view bytes) {
  constexpr std::string_view score = R"({"troupe": 1,
    "effects": [{"name": "a", "type": "haptic", "kind": "waveform", "path": "a.wav"}],
    "timelines": [{"name": "t", "tracks": [{"name": "t", "type": "launch", "items": [{"time_ms": 0, "effect": "a"}]}]}]})";
  Report report;
  const FileReader beside = [&](std::string_view) { return std::string(bytes); };
  use_score(test::must(read_score(score, report, beside)).score, choice_for(bytes));
  return read_plain_wav(bytes).has_value();
}

Seeds waves() {
  const std::vector<float> samples{0, 0.5F, 1, 0.5F, 0, -0.5F, -1, -0.5F};
  Seeds seeds{wav_header({8000, 1}, 8), wav_header({44'100, 2}, 4)};
  for (std::string& seed : seeds) append_wav_samples(seed, samples);
  return seeds;
}

}  // namespace

std::vector<Target> score_targets() {
  return {exported("troupe"),
          exported("vector-json"),
          {"vector-bin", read_either_robots, [] { return exports_as("vector-bin"); }},
          exported("ivs"),
          {"ivt", read_and_use, binary_timelines},
          exported("ahap"),
          exported("haptic"),
          exported("android"),
          {"hjif", read_and_use},
          {"midi", read_and_use, songs},
          {"wav", play_as_a_waveform, waves}};
}

}  // namespace troupe::fuzz
