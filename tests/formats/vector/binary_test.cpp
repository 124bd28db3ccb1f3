#include <flatbuffers/flatbuffers.h>

#include <cstdint>
#include <vector>

#include "clips.hpp"
#include "score/rules.hpp"
#include "troupe/base/random.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Offset = flatbuffers::Offset<void>;

// Lays files out slot by slot, so as to owe nothing to the tables under test.
class HandMade {
 public:
  static constexpr std::size_t face = 1;
  static constexpr std::size_t audio = 3;
  static constexpr std::size_t lights = 4;

  template <class Number>
  Offset list(const std::vector<Number>& values) {
    return builder_.CreateVector(values).Union();
  }

  /// A null offset leaves its slot empty.
  Offset table(const std::vector<Offset>& slots) {
    const auto start = builder_.StartTable();
    for (std::size_t i = 0; i < slots.size(); ++i) {
      builder_.AddOffset(flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(i)), slots[i]);
    }
    return {builder_.EndTable(start)};
  }

  Offset face_key(std::size_t eye_length) {
    const Offset eye = list(std::vector<float>(eye_length, 0.5F));
    return table({{}, {}, {}, {}, {}, {}, eye, eye});
  }

  Offset clip(std::size_t track, const std::vector<Offset>& keys) {
    std::vector<Offset> tracks(track);
    tracks.push_back(list(keys));
    return table({builder_.CreateString("c").Union(), table(tracks)});
  }

  std::string file(const std::vector<Offset>& clips) {
    builder_.Finish(table({list(clips)}));
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()};
  }

 private:
  flatbuffers::FlatBufferBuilder builder_;
};

std::string cozmo_audio(const std::vector<std::int64_t>& ids) {
  HandMade made;
  return made.file({made.clip(HandMade::audio, {made.table({{}, made.list(ids)})})});
}

std::string two_clips() {
  Score score = read_clips(clip_with_everything());
  score.timelines.push_back(
      read_clips(clip_of(key_of("Event", 0, R"("event_id": "TTS_BEGIN")"))).timelines[0]);
  score.timelines[1].name = "second";
  return write_clips(score, vector_bin_format);
}

// Whatever comes of reading `bytes` must be fit to use.
void expect_error_or_valid_score(std::string_view bytes) {
  Report report;
  const Result<Score> score = read_clips(bytes, report);
  const Report checked = check_clips(bytes);
  if (!score) {
    EXPECT_GT(checked.count(Severity::error), 0U) << error_of(score);
    return;
  }
  EXPECT_EQ(text_of(validate(*score)), "");
}

TEST(CozmoBinary, IsKnownByItsAudioAlone) {
  for (const std::int64_t id : {4, 8, 12, 16, 1234567})
    EXPECT_EQ(format_of(cozmo_audio({id})), "cozmo-bin") << id;
  const SoundCue cue = items_of<Sounds>(read_clips(cozmo_audio({4'000'000'000, 8})).timelines.at(0)).at(0);
  EXPECT_THAT(cue.groups,
              ElementsAre(ElementsAre(SoundChoice{{4'000'000'000}, 1, 0.5}, SoundChoice{{8}, 1, 0.5})));
}

TEST(CozmoBinary, IsKnownByItsLightsAloneAndTheyAreNotShifted) {
  HandMade made;
  const auto red = [&](float level) { return made.list(std::vector{level, 0.0F, 0.0F, 0.0F}); };
  const std::string file = made.file({made.clip(
      HandMade::lights, {made.table({{}, {}, red(0.1F), red(0.2F), red(0.3F), red(0.4F), red(0.5F)})})});
  EXPECT_EQ(format_of(file), "cozmo-bin");
  EXPECT_THAT(items_of<Curve>(read_clips(file).timelines.at(0)).at(0).values,
              ElementsAre(0.3, 0, 0, 0.4, 0, 0, 0.5, 0, 0));
}

TEST(CozmoBinary, IsKnownByItsEyesAlone) {
  for (const std::size_t length : {19, 25}) {
    HandMade made;
    const std::string file = made.file({made.clip(HandMade::face, {made.face_key(length)})});
    EXPECT_EQ(format_of(file), length == 19 ? "cozmo-bin" : "vector-bin");
    EXPECT_EQ(format_of(write_clips(read_clips(file), vector_bin_format)), "vector-bin");
  }
}

TEST(CozmoBinary, IsNeverReadAsVectorsAndFailsItsCheck) {
  const std::string file = cozmo_audio({8});
  Report report;
  EXPECT_THAT(error_of(vector_bin_format.read({file}, report)), HasSubstr("not one of Vector's"));
  EXPECT_THAT(text_of(check_clips(file)), HasSubstr("error: these clips are Cozmo's"));
  EXPECT_EQ(text_of(check_clips(write_clips(read_clips(file), vector_bin_format))), "");
}

TEST(VectorBinary, IsNotTakenForCozmosWhenItHasOnlyAudio) {
  for (const char* members :
       {"", R"("eventGroups": [])", R"("states": [{"stateGroupId": 0, "stateId": 0}], "eventGroups": [])",
        R"("eventGroups": [{"eventIds": [8], "volumes": [1], "probabilities": [1]}], "states": [])"}) {
    EXPECT_EQ(
        format_of(write_clips(read_clips(clip_of(key_of("RobotAudio", 0, members))), vector_bin_format)),
        "vector-bin")
        << members;
  }
}

TEST(VectorBinary, KeepsShortEyesShort) {
  HandMade made;
  const std::string file = made.file({made.clip(HandMade::face, {made.face_key(7)})});
  EXPECT_THAT(text_of(check_clips(write_clips(read_clips(file), vector_bin_format))),
              HasSubstr("has 7 values"));
}

TEST(VectorBinary, IsReadFromAnyAddress) {
  const std::string shifted = "x" + two_clips();
  EXPECT_EQ(read_clips(std::string_view(shifted).substr(1)), read_clips(two_clips()));
}

TEST(VectorBinary, ADamagedClipIsNamedAndDoesNotHideTheOthers) {
  std::string file = two_clips();
  file[file.find("TAPPED_BLOCK") - 1] = '\x70';  // The top byte of the text's length.
  Report report;
  const Score score = must(read_clips(file, report));
  ASSERT_EQ(score.timelines.size(), 1U);
  EXPECT_EQ(score.timelines[0].name, "second");
  EXPECT_THAT(text_of(report),
              HasSubstr(R"(clip "c", track "Event", key 1: error: "event_id" is missing or lies outside)"));
}

TEST(VectorBinary, CutShortAnywhereItIsStillKnownAndSaysSo) {
  const std::string file = two_clips();
  for (std::size_t length = 4; length < file.size(); ++length) {
    const std::string cut = file.substr(0, length);
    Report report;
    const Result<Score> score = read_clips(cut, report);
    EXPECT_EQ(format_of(cut), "vector-bin") << length;
    EXPECT_THAT(error_of(score) + text_of(report), HasSubstr("cut short")) << length;
  }
}

TEST(VectorBinary, CorruptionGivesAnErrorOrAValidScore) {
  const std::string file = two_clips();
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    SCOPED_TRACE(seed);
    std::string corrupt = file;
    for (std::uint64_t hit = 0; hit <= seed % 4; ++hit) {
      const Random random = Random(seed).at(hit);
      corrupt[random.at(0).bits() % file.size()] = static_cast<char>(random.at(1).bits());
    }
    expect_error_or_valid_score(corrupt);
  }
}

TEST(VectorBinary, SharedPartsCannotMakeASmallFileImmense) {
  HandMade made;
  const Offset clip = made.clip(HandMade::face, std::vector(2000, made.face_key(2000)));
  Report report;
  EXPECT_THAT(error_of(read_clips(made.file(std::vector(2000, clip)), report)),
              HasSubstr("reuses its own parts"));
}

TEST(VectorBinary, AKeyWithoutItsRequiredTextIsRefused) {
  for (const auto& [track, field] : std::vector<std::pair<std::size_t, std::string>>{
           {5, "animName"}, {6, "event_id"}, {7, "radius_mm"}, {10, "spriteBoxName"}}) {
    HandMade made;
    Report report;
    EXPECT_THAT(error_of(read_clips(made.file({made.clip(track, {made.table({})})}), report)),
                HasSubstr('"' + field + "\" is missing"));
  }
}

}  // namespace
}  // namespace troupe::test
