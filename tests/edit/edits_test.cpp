#include "edit/editing.hpp"
#include "edit/snapper.hpp"

namespace troupe::test {
namespace {

using Spans = std::vector<Span>;

TEST_F(Editing, ABoxSelectsWhatItTouchesAndAClickToggles) {
  Selection selection = select_box(document.score(), 0, {250_ms, 350_ms}, 0, 3, document.launchables());
  EXPECT_EQ(selection.items, (std::vector<ItemRef>{{0, 0}, {2, 0}}));
  selection = toggled(selection, {0, {{1, 1}}});
  selection = toggled(selection, {0, {{0, 0}}});
  EXPECT_EQ(span_of(selection, document.score(), document.launchables()), (Span{300_ms, 600_ms}));
}

TEST_F(Editing, AGroupMovesTogetherAndStopsAtTheEdges) {
  const Selection some{0, {{0, 0}, {2, 0}}, {0}};
  run(shift, some, Time{} - 5000_ms);
  EXPECT_EQ(spans(some), (Spans{{0_ms, 200_ms}, {200_ms, 300_ms}}));
  EXPECT_EQ(timeline().markers[0].time, 550_ms);
  run(shift, some, 5'000'000_ms);
  EXPECT_EQ(launches()[0].time, haptics::latest_start);
}

TEST_F(Editing, HandlesGiveEachLaunchAnOverrideThatItCanHave) {
  run(lengthen, all_launches, Time{} - 100_ms);
  run(strengthen, all_launches, 0.5);
  EXPECT_EQ(launches(),
            (std::vector<Launch>{
                {100_ms, "buzz", 100_ms, 1}, {400_ms, "tap", {}, 1}, {700_ms, "sway", 1_ms, 3.5}}));
}

TEST_F(Editing, AnOverrideIsCheckedAndCanBeCleared) {
  EXPECT_THAT(run(override_magnitude, all_launches, 2), HasSubstr("from 0 to 1"));
  EXPECT_THAT(run(override_period, all_launches, 1_ms), HasSubstr("from 2 to 10,000 ms"));
  EXPECT_THAT(run(override_duration, all_launches, Time{-1}), HasSubstr("negative"));
  EXPECT_TRUE(document.is_saved());
  run(override_period, all_launches, 5_ms);
  EXPECT_EQ(launches()[0].period, 5_ms);
  EXPECT_EQ(document.launchables()["buzz"].period, 100_ms);
  run(override_period, all_launches, std::nullopt);
  EXPECT_TRUE(document.score() == sample_score());
}

TEST_F(Editing, AStretchScalesTimesAndLengthsButNoRecording) {
  run(stretch, all, 100_ms, 2);
  EXPECT_EQ(spans(all), (Spans{{100_ms, 500_ms},
                               {700_ms, 736_ms},
                               {1300_ms, 1400_ms},
                               {300_ms, 300_ms},
                               {1100_ms, 1100_ms},
                               {500_ms, 700_ms},
                               {900_ms, 1900_ms}}));
  EXPECT_THAT(run(stretch, all, 1000_ms, 2), HasSubstr("would not fit"));
}

TEST_F(Editing, RemovingLeavesEmptyTracksButForMedia) {
  run(edit::remove, all);
  EXPECT_EQ(timeline().tracks.size(), 3);
  EXPECT_TRUE(select_all(document.score(), 0).empty());
  EXPECT_THAT(run(shift, all, 1_ms), HasSubstr("no longer there"));
}

TEST_F(Editing, AnEffectGetsOneTrackForAllItsLaunches) {
  run(add_launch, 0, "tap", 0_ms);
  run(add_launch, 0, "tap", 50_ms);
  EXPECT_EQ(launches(4), (std::vector<Launch>{{0_ms, "tap"}, {50_ms, "tap"}}));
  EXPECT_THAT(run(add_launch, 0, "main", 0_ms), HasSubstr("cycle"));
  EXPECT_EQ(timeline().tracks.size(), 5);
}

TEST_F(Editing, RepeatsNestFourDeepNeverPartlyOverlapAndAreLockedInPlay) {
  EXPECT_THAT(run(set_repeat, 0, 9, Repeat{400_ms, 600_ms}), HasSubstr("partly overlaps"));
  for (const Time end : {400_ms, 300_ms, 200_ms})
    EXPECT_EQ(run(set_repeat, 0, 9, Repeat{100_ms, end}), "no error");
  EXPECT_THAT(run(set_repeat, 0, 9, Repeat{0_ms, 900_ms}), HasSubstr("limit of 4"));
  document.set_playing(true);
  EXPECT_THAT(run(set_repeat, 0, 0, Repeat{100_ms, 500_ms, 3}), HasSubstr("while the timeline plays"));
  EXPECT_THAT(error_of(document.undo()), HasSubstr("while the timeline plays"));
  EXPECT_EQ(timeline().repeats.size(), 4);
  EXPECT_EQ(run(shift, all, 1_ms), "no error");
}

TEST_F(Editing, ARippleMovesAllThatComesLater) {
  run(open_gap, 0, Span{500_ms, 600_ms});
  EXPECT_EQ(timeline().repeats[0].end, 500_ms);
  EXPECT_EQ(launches()[2].time, 800_ms);
}

TEST_F(Editing, LaunchesFollowWhatIsRenamedOrRemoved) {
  const auto rename = [](Draft& draft, const char* from, const char* to) { edit::rename(draft, from, to); };
  EXPECT_THAT(run(rename, "buzz", "tap"), HasSubstr("has this name"));
  run(rename, "buzz", "hum");
  run(remove_named, "tap");
  EXPECT_EQ(launches(), (std::vector<Launch>{{100_ms, "hum"}, {700_ms, "sway"}}));
}

TEST_F(Editing, AnEmptiedTrackStillFollowsItsEffect) {
  run(add_launch, 0, "tap", 0_ms);
  run(edit::remove, Selection{0, {{4, 0}}});
  run([](Draft& draft) { edit::rename(draft, "tap", "knock"); });
  EXPECT_EQ(timeline().tracks[4].name, "knock");
  run(remove_named, "knock");
  EXPECT_EQ(timeline().tracks.size(), 4);
}

TEST_F(Editing, APasteSharesWhatIsTheSameAndRenamesWhatIsNot) {
  Score copied = must(copy(document.score(), {0, {{0, 1}, {0, 2}, {1, 1}, {3, 0}}, {0}}));
  EXPECT_EQ(copied.effects.size(), 2);
  copied.effects[1].magnitude = 9;
  Selection pasted;
  must(document.apply("paste", [&](Draft& draft) {
    return paste(draft, 0, copied, 2000_ms).map([&](const Selection& made) { pasted = made; });
  }));
  EXPECT_EQ(pasted, (Selection{0, {{0, 3}, {0, 4}, {1, 2}, {4, 0}}, {1}}));
  EXPECT_EQ(launches()[3], (Launch{2000_ms, "tap"}));
  EXPECT_EQ(launches()[4], (Launch{2300_ms, "sway 2"}));
  EXPECT_EQ(document.launchables()["sway 2"].magnitude, 9);
}

TEST_F(Editing, ADragSnapsToItemsAndMarkersAndOtherwiseToFrames) {
  const Snapper snapper(document.score(), {0, {{0, 0}}}, document.launchables(), {.frame_rate_hz = 30});
  EXPECT_EQ(snapper.snap(646_ms, 5_ms), 650_ms);
  EXPECT_EQ(snapper.snap(2030_ms, 5_ms), 2'033'333_us);
  EXPECT_EQ(snapper.snap_shift(1197_ms, 5_ms), 1200_ms) << "its end meets the recording's";
  EXPECT_EQ(snapper.snap_shift(3010_ms, 5_ms), 3000_ms);
}

}  // namespace
}  // namespace troupe::test
