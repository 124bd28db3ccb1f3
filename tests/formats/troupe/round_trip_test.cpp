#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <cmath>

#include "formats/troupe/fixtures.hpp"
#include "formats/troupe/troupe_format.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

using testing::HasSubstr;

Score score_with(Track::Content content) {
  return {.timelines = {{.name = "clip", .tracks = {{.name = "track", .content = std::move(content)}}}}};
}

template <class Content>
auto items_after_round_trip(Content content) {
  const Score score = read_troupe(write_troupe(score_with(std::move(content))));
  return std::get<Content>(score.timelines.at(0).tracks.at(0).content).items;
}

TEST(TroupeRoundTrip, KeepsEveryFieldOfAnyScore) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    const Score score = random_score(seed);
    RC_ASSERT(read_troupe(write_troupe(score)) == score);
  }));
}

TEST(TroupeRoundTrip, WritesNotANumberAsNull) {
  const Curve curve{{"a"}, {{0_ms, {std::nan("")}}}};
  EXPECT_THAT(write_troupe(score_with(curve)), HasSubstr(R"({"time_ms": 0, "value": null})"));
  EXPECT_TRUE(std::isnan(items_after_round_trip(curve).at(0).values.at(0)));
}

TEST(TroupeRoundTrip, KeepsTheSignOfZero) {
  EXPECT_TRUE(std::signbit(items_after_round_trip(Turns{{{.offset_deg = -0.0}}}).at(0).offset_deg));
}

TEST(TroupeRoundTrip, WritesTimesExactlyWithThreeDecimals) {
  EXPECT_THAT(write_troupe(score_with(HeadingRecords{{{1_us}, {86'399'999'999_us}}})),
              testing::AllOf(HasSubstr(R"({"time_ms": 0.001})"), HasSubstr(R"({"time_ms": 86399999.999})")));
}

TEST(TroupeRoundTrip, WritesASoundAsItsNameOrIdOrBothIfTheyDisagree) {
  const auto cue = [](SoundId sound) { return SoundCue{.groups = {{{std::move(sound)}}}}; };
  const std::string text =
      write_troupe(score_with(Sounds{{cue(SoundId::named("a")), cue({7}), cue({7, "a"})}}));
  EXPECT_THAT(text, HasSubstr(R"({"time_ms": 0, "sound": "a"})"));
  EXPECT_THAT(text, HasSubstr(R"({"time_ms": 0, "sound_id": 7})"));
  EXPECT_THAT(text, HasSubstr(R"({"time_ms": 0, "sound": "a", "sound_id": 7})"));
}

TEST(TroupeRoundTrip, LeavesOutAnExtraThatWouldBeReadAsAKnownMember) {
  const Score score = score_with(Signals{{{.name = "go", .extras = {{"Waits", true}}}}});
  Report report;
  const std::string text = must(troupe_format.write(score, {}, report));
  EXPECT_THAT(text_of(report), HasSubstr(R"(clip "clip": warning: the extra member "Waits" was left out)"));
  EXPECT_EQ(read_troupe(text), score_with(Signals{{{.name = "go"}}}));
}

TEST(TroupeRoundTrip, RefusesToWriteWhatWouldNotReadBack) {
  Report report;
  EXPECT_THAT(error_of(troupe_format.write(score_with(Curve{{"a"}, {{0_ms, {HUGE_VAL}}}}), {}, report)),
              HasSubstr("infinite"));
}

}  // namespace
}  // namespace troupe::test
