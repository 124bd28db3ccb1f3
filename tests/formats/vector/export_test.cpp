#include "playback.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

Score score_of(std::vector<Track::Content> contents) {
  Timeline timeline{.name = "c"};
  for (Track::Content& content : contents) timeline.tracks.push_back({"t", std::move(content)});
  return {.timelines = {std::move(timeline)}};
}

// The score as it comes back from a file in which the robot finds nothing to reject or skip.
struct Exported {
  explicit Exported(const Score& original, const ExportOptions& options = {}) {
    Report report;
    const std::string bytes = write_clips(original, vector_json_format, report, options);
    EXPECT_EQ(rejections_and_skips(bytes, options), "");
    score = read_clips(bytes);
    losses = text_of(report);
  }

  template <class Content>
  [[nodiscard]] const auto& items(std::size_t clip = 0) const {
    return items_of<Content>(score.timelines.at(clip));
  }

  Score score;
  std::string losses;
};

Curve shaking_face(Time length) {
  Curve curve{{"face.center_x"}};
  for (Time time; time <= length; time += robot::tick)
    curve.items.push_back({time, {time / robot::tick % 2 == 0 ? -9.0 : 9.0}});
  return curve;
}

TEST(VectorExport, AStraightLineTakesTwoKeys) {
  const Exported exported(score_of({Curve{{"face.center_x"}, {{0_ms, {0}}, {990_ms, {30}}}}}));
  ASSERT_THAT(exported.items<Curve>(), SizeIs(2));
  EXPECT_EQ(exported.items<Curve>()[1].time, 990_ms);
  EXPECT_EQ(exported.items<Curve>()[1].values[1], 30);
}

TEST(VectorExport, AWholeTurnOfTheFaceIsNotTakenTheShortWay) {
  const Exported exported(score_of({Curve{{"face.angle"}, {{0_ms, {0}}, {990_ms, {300}}}}}));
  EXPECT_NEAR(play_ticks(exported.score, "c", 16).back()[robot::channel::face], 150, 0.11);
}

TEST(VectorExport, ALightFadeBecomesStepsThatEndOnItsColour) {
  const Exported exported(score_of({Curve{{"lights.back.blue"}, {{0_ms, {0}}, {6600_ms, {1}}}}}));
  EXPECT_THAT(exported.items<Curve>(), SizeIs(AllOf(testing::Gt(32U), testing::Lt(66U))));
  EXPECT_EQ(exported.items<Curve>().back().values.back(), 1);
  EXPECT_THAT(exported.losses, HasSubstr("fades become steps"));
}

TEST(VectorExport, ALightThatOnlyStepsLosesNothing) {
  const Exported exported(
      score_of({Curve{{"lights.back.blue"}, {{0_ms, {1}}, {660_ms, {1}}, {661_ms, {0}}, {990_ms, {0}}}}}));
  EXPECT_THAT(exported.losses, testing::Not(HasSubstr("fades")));
}

TEST(VectorExport, AFaceThatIsStillAtTheEndDoesNotLengthenItsClip) {
  Score score = score_of({Curve{{"face.angle"}, {{0_ms, {0}}, {330_ms, {30}}}}});
  score.timelines[0].profile = Profile::firmware;
  score.timelines[0].end = 990_ms;
  EXPECT_EQ(must(bake(Exported(score).score, "c")).duration(), 990_ms);
}

TEST(VectorExport, RepeatsAndInnerTimelinesAreUnrolled) {
  Score score = score_of({Launches{{{33_ms, "nod"}}}});
  score.timelines[0].repeats.push_back({0_ms, 330_ms, 1});
  score.timelines.push_back({"nod", {{"head", Moves{Motor::head, {{0_ms, 99_ms, 20}}}}}});
  EXPECT_THAT(Exported(score).items<Moves>(), ElementsAre(Move{33_ms, 99_ms, 20}, Move{363_ms, 99_ms, 20}));
}

TEST(VectorExport, AnInterruptedMoveEndsWhereItHadGotTo) {
  const Exported exported(
      score_of({Moves{Motor::head, {{0_ms, 660_ms, 40}}}, Moves{Motor::head, {{330_ms, 0_ms, -90}}}}));
  EXPECT_THAT(exported.items<Moves>(), ElementsAre(Move{0_ms, 330_ms, 20}, Move{330_ms, 33_ms, -22}));
  EXPECT_THAT(exported.losses, AllOf(HasSubstr("cut short"), HasSubstr("clamped")));
}

TEST(VectorExport, ADriveKeepsItsDistanceAndItsPauses) {
  using enum Drive::Path;
  const Exported exported(score_of({Drives{{{0_ms, 110_ms, straight, 90}, {132_ms, 99_ms, arc, 90, 0}}}}));
  EXPECT_THAT(exported.items<Drives>(),
              ElementsAre(Drive{0_ms, 99_ms, straight, 100}, Drive{99_ms, 33_ms, straight, 0},
                          Drive{132_ms, 99_ms, spin, 90}));
}

TEST(VectorExport, WeightsBecomeProbabilitiesAndDelayedParametersGetTheirOwnKey) {
  SoundCue cue{.groups = {std::vector(10, SoundChoice{SoundId::named("beep"), 1, 3})},
               .parameters = {{{5}, 0.5, 330_ms}}};
  const Exported exported(score_of({Sounds{{cue, SoundCue{.time = 5_ms, .states = {{{1}, {2}}}}}}}));
  ASSERT_THAT(exported.items<Sounds>(), SizeIs(2));
  for (const SoundChoice& choice : exported.items<Sounds>()[0].groups.at(0))
    EXPECT_NEAR(choice.probability, 0.1, 1e-6);
  EXPECT_THAT(exported.items<Sounds>()[0].states, SizeIs(1));
  EXPECT_EQ(exported.items<Sounds>()[1], (SoundCue{.time = 330_ms, .parameters = {{{5}, 0.5}}}));
  EXPECT_THAT(exported.losses, testing::Not(HasSubstr("channel")));
}

TEST(VectorExport, ListsEachThingThatTheRobotHasNoPlaceFor) {
  Score score = score_of({Signals{{{0_ms, "bow"}, {0_ms, "tts_begin", true}, {0_ms, "TAPPED_BLOCK"}}},
                          Media{"song.wav"}, Curve{{"tail.wag"}, {{0_ms, {1}}}}, HeadingRecords{{{}}}});
  score.timelines[0].tracks.back().mute = true;
  score.timelines[0].markers.push_back({0_ms, "here"});
  const Exported exported(score);
  EXPECT_THAT(exported.items<Signals>(),
              ElementsAre(Signal{0_ms, "TTS_BEGIN", true}, Signal{33_ms, "TAPPED_BLOCK", true}));
  for (const char* loss :
       {"event \"bow\" is dropped", "will not wait", "song.wav", "tail.wag", "marker", "mute"}) {
    EXPECT_THAT(exported.losses, HasSubstr(loss));
  }
}

TEST(VectorExport, CurvesPlayOnThroughAWait) {
  const Exported exported(
      score_of({Signals{{{50_ms, "go", true}}}, Curve{{"face.center_x"}, {{0_ms, {0}}, {330_ms, {30}}}}}));
  EXPECT_EQ(exported.items<Curve>().back().values[1], 30);
}

TEST(VectorExport, SpriteBoxesGetTheRobotsNamesAndTheEyesStayInView) {
  const Exported exported(
      score_of({Sprites{{{0_ms, "hat", "a"}, {0_ms, "SpriteBox_1", "b"}, {330_ms, "hat", "a"}}}}));
  EXPECT_EQ(exported.items<Sprites>().back().box, "SpriteBox_2");
  EXPECT_EQ(exported.items<Curve>().back().time, 330_ms);
}

TEST(VectorExport, FlipbooksThatAbutAreWrittenAsSpriteKeys) {
  const Exported exported(score_of({Flipbooks{{{0_ms, "a"}, {330_ms, "b"}}}}), with_sequences_of(10));
  std::vector<std::string> assets;
  for (const SpriteKey& key : exported.items<Sprites>()) assets.push_back(key.asset);
  EXPECT_THAT(assets, ElementsAre("a", "b", "clear_sprite_box"));
}

TEST(VectorExport, FlipbooksOfUnknownLengthCannotCollideWhateverItTurnsOutToBe) {
  const Exported exported(score_of({Flipbooks{{{0_ms, "a"}, {330_ms, "a"}, {660_ms, "b"}}}}));
  EXPECT_THAT(exported.items<Sprites>(), SizeIs(2));
  EXPECT_THAT(exported.items<Flipbooks>(), ElementsAre(Flipbook{660_ms, "b"}));
  const std::string bytes = write_clips(exported.score, vector_bin_format);
  for (const std::size_t frames : {9, 10, 11, 20})
    EXPECT_EQ(text_of(check_clips(bytes, with_sequences_of(frames))), "") << frames;
}

TEST(VectorExport, OnlyTheClipAskedForIsWrittenWithWhatItLaunchesInside) {
  Score score = score_of({Launches{{{33_ms, "a nod"}}}});
  score.timelines.push_back({"a nod", {{"head", Moves{Motor::head, {{0_ms, 99_ms, 20}}}}}});
  const Exported exported(score, {.only_clip = "c"});
  ASSERT_THAT(exported.score.timelines, SizeIs(1));
  EXPECT_EQ(exported.score.timelines[0].name, "c");
  EXPECT_THAT(exported.items<Moves>(), ElementsAre(Move{33_ms, 99_ms, 20}));
  EXPECT_EQ(exported.losses, "");

  Report report;
  EXPECT_THAT(error_of(vector_json_format.write(score, {.only_clip = "d"}, report)),
              HasSubstr("no clip named"));
}

TEST(VectorExport, AClipLastsUntilItsTimelinesEnd) {
  Score score = score_of({Moves{Motor::lift, {{0_ms, 99_ms, 60}}}});
  score.timelines[0].end = 990_ms;
  EXPECT_EQ(must(bake(Exported(score).score, "c")).duration(), 990_ms);
}

TEST(VectorExport, OnlyTheTracksThatNeedItAreReshaped) {
  const Exported exported(
      read_clips(clip_of(head_key(7, 50, 80) + key_of("Event", 0, R"("event_id": "bow")"))));
  EXPECT_THAT(exported.score.timelines[0].tracks, SizeIs(1));
  EXPECT_THAT(exported.items<Moves>(), ElementsAre(Move{7_ms, 50_ms, 80}));
}

TEST(VectorExport, KeysThatAreOutOfOrderAreOnlySorted) {
  const Score score = read_clips(clip_of(head_key(100, 10, 80) + head_key(7, 50, 1)));
  EXPECT_THAT(items_of<Moves>(read_clips(write_clips(score, vector_bin_format)).timelines[0]),
              ElementsAre(Move{7_ms, 50_ms, 1}, Move{100_ms, 10_ms, 80}));
}

TEST(VectorExport, AnEndlessTimelineNeedsToBeToldWhereToStop) {
  Score score = score_of({Launches{{{0_ms, "sway"}}}});
  score.effects.push_back(
      {"sway", Wave{.channels = {"head.angle"}, .duration = Time::endless(), .period = 2000_ms}, 15});
  Report report;
  EXPECT_THAT(error_of(vector_bin_format.write(score, {}, report)), HasSubstr("--until"));
  EXPECT_EQ(must(bake(Exported(score, {.until = 3300_ms}).score, "c")).duration(), 3300_ms);
}

TEST(VectorExport, RefusesAScoreThatBreaksARuleOrIsEmpty) {
  Report report;
  EXPECT_THAT(error_of(vector_json_format.write(score_of({Launches{{{0_ms, "nothing"}}}}), {}, report)),
              HasSubstr("nothing"));
  EXPECT_THAT(error_of(vector_json_format.write({}, {}, report)), HasSubstr("no timeline"));
}

TEST(VectorExport, ALongClipIsSplitAndEverythingCarriesOverTheCut) {
  const Time length = robot::tick * 1500;
  Score score = score_of({shaking_face(length), Moves{Motor::head, {{0_ms, length, 45}}},
                          Drives{{{0_ms, length, Drive::Path::straight, 10}}},
                          Sprites{{{.box = "SpriteBox_1", .asset = "a"},
                                   {.time = length, .box = "SpriteBox_1", .asset = "a", .x = 1500}}},
                          Curve{{"lights.front.red"}, {{0_ms, {1}}}}});
  score.timelines.push_back({"c_2"});
  const Exported exported(score);
  ASSERT_THAT(exported.score.timelines, SizeIs(3));
  EXPECT_EQ(exported.score.timelines[1].name, "c_3");
  EXPECT_THAT(exported.losses, HasSubstr("split into 2"));

  const Time cut = exported.items<Drives>(0).at(0).duration;
  EXPECT_EQ(cut + exported.items<Drives>(1).at(0).duration, length);
  EXPECT_NEAR(exported.items<Moves>(0).at(0).target, 45 * (fraction(cut, length) - 0.05) / 0.9, 0.5);
  EXPECT_EQ(exported.items<Moves>(1).at(0), (Move{0_ms, length - cut, 45}));
  EXPECT_NEAR(exported.items<Sprites>(0).back().x, cut / robot::tick - 1, 1);
  EXPECT_NEAR(exported.items<Sprites>(1).front().x, cut / robot::tick, 1);
  EXPECT_EQ(play_ticks(exported.score, "c_3", 1)[0][robot::channel::lights], 1);
}

TEST(VectorExport, AFaceGlidesOnAcrossACutThatAnotherTrackForces) {
  const Time length = robot::tick * 2500;
  Score score = score_of({Signals{{{0_ms, "DANCE_BEAT_SYNC"}}}, Launches{{{0_ms, "drift"}}}});
  auto& signals = std::get<Signals>(score.timelines[0].tracks[0].content).items;
  for (Time time = robot::tick; time < length; time += robot::tick)
    signals.push_back({time, "DANCE_BEAT_SYNC"});
  score.effects.push_back({"drift", Curve{{"face.center_y"}, {{0_ms, {0}}, {length, {250}}}}});
  const Exported exported(score);
  ASSERT_THAT(exported.score.timelines, SizeIs(3));

  std::int64_t tick = 0;
  for (const Timeline& part : exported.score.timelines) {
    const auto ticks = static_cast<std::int64_t>(items_of<Signals>(part).size());
    for (const Channels& frame : play_ticks(exported.score, part.name, ticks)) {
      ASSERT_NEAR(frame[robot::channel::face + 2], static_cast<double>(tick++) / 10, 0.11) << part.name;
    }
  }
  EXPECT_EQ(tick, 2500);
}

}  // namespace
}  // namespace troupe::test
