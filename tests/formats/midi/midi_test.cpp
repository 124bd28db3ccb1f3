#include "troupe/formats/midi/midi.hpp"

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "score/rules.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

using namespace midi;
using namespace std::string_literals;
using testing::HasSubstr;
namespace fs = std::filesystem;

std::string file_of(int format, int division, const std::vector<std::string>& tracks) {
  std::string bytes = "MThd\0\0\0\6\0"s + static_cast<char>(format) + '\0' +
                      static_cast<char>(tracks.size()) + static_cast<char>(division >> 8) +
                      static_cast<char>(division);
  for (const std::string& track : tracks) bytes += "MTrk\0\0\0"s + static_cast<char>(track.size()) + track;
  return bytes;
}

Song song_of(std::string_view bytes) {
  Report report;
  return must(read(bytes, report));
}

/// In milliseconds, from the events that `midicsv` lists. Format 2 is left to a test of its own.
std::vector<double> starts_by_midicsv(const std::string& csv) {
  std::map<double, double> tempos;
  std::vector<double> ticks;
  double division = 0;
  std::istringstream lines(csv);
  for (std::string line; std::getline(lines, line);) {
    std::replace(line.begin(), line.end(), ',', ' ');
    std::istringstream fields(line);
    std::array<double, 5> numbers{};
    std::string type;
    fields >> numbers[0] >> numbers[1] >> type >> numbers[2] >> numbers[3] >> numbers[4];
    if (type == "Header") division = numbers[4];
    if (type == "Tempo") tempos[numbers[1]] = numbers[2];
    if (type == "Note_on_c" && numbers[4] > 0) ticks.push_back(numbers[1]);
  }
  tempos.emplace(0, 500'000);
  std::sort(ticks.begin(), ticks.end());
  for (double& tick : ticks) {
    double us = 0;
    for (auto tempo = tempos.begin(); tempo != tempos.end() && tempo->first < tick; ++tempo)
      us +=
          (std::min(tick, std::next(tempo) != tempos.end() ? std::next(tempo)->first : tick) - tempo->first) *
          tempo->second / division;
    tick = us / 1000;
  }
  return ticks;
}

TEST(Midi, EveryRealFileOpensAndItsTimesAgreeWithMidicsv) {
  CORPUS_OR_SKIP(folder, "haptics/data/midi");
  int compared = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const fs::path& file = entry.path();
    SCOPED_TRACE(file);
    Report report;
    const Song song = must(read(read_bytes(file), report));
    EXPECT_EQ(text_of(report) + text_of(validate(midi::score_of(song))), "");
    const Outcome listing = run_program({"midicsv", file});
    if (listing.status != 0 || file.stem().string().ends_with("type-2")) continue;
    std::vector<double> starts;
    for (const Instrument& instrument : song.instruments) {
      for (const Note& note : instrument.notes) starts.push_back(note.start.ms());
    }
    std::sort(starts.begin(), starts.end());
    EXPECT_THAT(starts, testing::Pointwise(testing::DoubleNear(0.001), starts_by_midicsv(listing.out)));
    ++compared;
  }
  EXPECT_EQ(compared, 15);
}

const std::string double_tempo = "\0\xff\x51\3\x03\xd0\x90"s;
const std::string one_note = "\x32\x90\x3c\x7f\x64\x3c\0"s;  // From tick 50 to 150, ended by running status.

TEST(Midi, FormatOneSharesItsTempoAndFormatTwoPlaysInTurn) {
  EXPECT_EQ(song_of(file_of(1, 100, {double_tempo, one_note})).instruments.at(0).notes,
            (std::vector<Note>{{125_ms, 250_ms, 60, 127}}));
  EXPECT_EQ(song_of(file_of(2, 100, {double_tempo + one_note, one_note})).instruments.at(0).notes,
            (std::vector<Note>{{125_ms, 250_ms, 60, 127}, {625_ms, 500_ms, 60, 127}}));
}

TEST(Midi, SmpteTimeIgnoresTheTempo) {
  EXPECT_EQ(song_of(file_of(0, 0xe728, {double_tempo + one_note})).instruments.at(0).notes.at(0),
            (Note{50_ms, 100_ms, 60, 127}));
  EXPECT_EQ(song_of(file_of(0, 0xe301, {one_note})).instruments.at(0).notes.at(0).start,
            1'668'333_us);  // 29.97 frames a second.
}

TEST(Midi, EachProgramAndEachDrumIsAnInstrument) {
  const Song song =
      song_of(file_of(0, 100, {one_note + "\0\xc0\x28"s + one_note + "\0\x99\x24\x40\0\x2a\x40"s}));
  std::vector<std::string> names;
  for (const Instrument& instrument : song.instruments) names.push_back(instrument.name);
  EXPECT_THAT(names, testing::ElementsAre("Acoustic Grand Piano", "Violin", "Bass Drum", "Closed Hi-Hat"));
}

TEST(Midi, DamageIsNamedAndTheNotesBeforeItAreKept) {
  const std::string whole = file_of(0, 100, {one_note + one_note});
  Report report;
  EXPECT_EQ(must(read(whole.substr(0, whole.size() - 5), report)).instruments.at(0).notes.size(), 1);
  EXPECT_THAT(text_of(report), HasSubstr("track 1: warning: it is cut short"));
  EXPECT_THAT(error_of(read(file_of(0, 0, {}), report)), HasSubstr("division of 0"));
  EXPECT_THAT(error_of(read(file_of(0, 1, {"\xff\xff\xff\x7f\x90\1\1"s}), report)), HasSubstr("24 hours"));
}

TEST(Midi, LengthVelocityAndPitchAreOverridesThatCanEachBeLeftOut) {
  const Song song{{{"Cello", 1, false, {{10_ms, 200_ms, 24, 127}, {1'000'000_ms, 50_ms, 96, 64}}}}};
  const Score score = midi::score_of(song);
  EXPECT_EQ(std::get<Launches>(score.timelines[0].tracks[0].content).items,
            (std::vector<Launch>{{10_ms, "Cello", 200_ms, 1, 20_ms}}));
  EXPECT_EQ(std::get<Launches>(score.timelines[1].tracks[0].content).items,
            (std::vector<Launch>{{100'000_ms, "Cello", 50_ms, 0.504, 3333_us}}));
  EXPECT_EQ(must(played_lengths(score))[0], 1'000'050_ms);
  const Score plain = midi::score_of(song, {.length = false, .velocity = false, .pitch = false});
  EXPECT_EQ(std::get<Launches>(plain.timelines[0].tracks[0].content).items,
            (std::vector<Launch>{{10_ms, "Cello"}}));
}

}  // namespace
}  // namespace troupe::test
