#include <gmock/gmock.h>

#include "formats/troupe/fixtures.hpp"
#include "support/support.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The track is on line 2, and its items are on the lines from 3.
std::string with_track(const std::string& members, const std::string& items) {
  return "{\"troupe\": 1, \"timelines\": [{\"name\": \"clip\", \"tracks\": [\n{\"name\": \"track\", " +
         members + ", \"items\": [\n" + items + "]}]}]}";
}

template <class Content>
auto first_item(const std::string& members, const std::string& item) {
  return std::get<Content>(read_troupe(with_track(members, item)).timelines.at(0).tracks.at(0).content)
      .items.at(0);
}

std::string refusal(std::string_view text) {
  Report report;
  return error_of(read_troupe(text, report));
}

std::string warnings(std::string_view text) {
  Report report;
  must(read_troupe(text, report));
  return text_of(report);
}

std::vector<std::string> timelines_read(std::string_view text, Report& report) {
  std::vector<std::string> names;
  for (const Timeline& timeline : must(read_troupe(text, report)).timelines) names.push_back(timeline.name);
  return names;
}

constexpr const char* curve_members = R"("type": "curve", "channel": "a")";
constexpr const char* sound_members = R"("type": "sound")";

TEST(TroupeReader, ReadsNamesAndWordsInAnyLetterCase) {
  EXPECT_EQ(first_item<Curve>(R"("Type": "CURVE", "Channel": "a")",
                              R"({"TIME_MS": 1.5, "Value": 2, "easing": "Sine_In_Out"},)"),
            (Key{1500_us, {2}, {Easing::Shape::sine, Easing::End::in_out}}));
}

TEST(TroupeReader, ASingleValueIsForEveryChannel) {
  const std::string three = R"("type": "curve", "channels": ["a", "b", "c"])";
  EXPECT_THAT(first_item<Curve>(three, R"({"time_ms": 0, "value": 2})").values, ElementsAre(2, 2, 2));
  EXPECT_THAT(refusal(with_track(three, R"({"time_ms": 0, "values": [2]})")),
              HasSubstr("the number of its values"));
}

TEST(TroupeReader, TakesARadiusToMeanAnArc) {
  const std::string item = R"({"time_ms": 0, "duration_ms": 1, "speed": 2, "radius_mm": 30})";
  EXPECT_EQ(first_item<Drives>(R"("type": "drive")", item).path, Drive::Path::arc);
}

TEST(TroupeReader, HashesASoundsNameToItsId) {
  EXPECT_EQ(first_item<Sounds>(sound_members, R"({"time_ms": 0, "sound": "A", "volume": 0.5})"),
            (SoundCue{.groups = {{{{0x050c5d7e, "A"}, 0.5}}}}));
}

TEST(TroupeReader, AnErrorGivesTheLineClipTrackAndCause) {
  EXPECT_EQ(refusal(with_track(curve_members, R"({"time_ms": "soon", "value": 1})")),
            R"(line 3, clip "clip", track "track": error: "time_ms" must be a number of milliseconds, )"
            R"(but it is the text "soon")");
}

TEST(TroupeReader, ABrokenRuleGivesTheLineOfItsItem) {
  EXPECT_THAT(refusal(with_track(curve_members,
                                 "{\"time_ms\": 0, \"value\": 1},\n{\"time_ms\": 5, \"values\": [1, 2]}")),
              StartsWith(R"(line 4, clip "clip", track "track", 5 ms: error: the number of its values)"));
}

TEST(TroupeReader, ABrokenRuleAmongItemsOfOneTimeGivesTheTracksLine) {
  EXPECT_THAT(
      refusal(with_track(curve_members, "{\"time_ms\": 5, \"values\": []},\n{\"time_ms\": 5, \"value\": 1}")),
      StartsWith("line 2, "));
}

TEST(TroupeReader, RefusesEachKindOfBadItem) {
  const std::vector<std::array<const char*, 3>> cases{
      {curve_members, "7", "a key must be an object"},
      {curve_members, R"({"time_ms": 0})", R"(a key has no "value")"},
      {curve_members, R"({"time_ms": 0, "value": "1"})", "must be a number or null"},
      {curve_members, R"({"time_ms": 0, "value": 1, "values": [1]})", "both given"},
      {curve_members, R"({"time_ms": 0, "Time_ms": 1, "value": 1})", "both given"},
      {curve_members, R"({"time_ms": 0, "value": 1, "easing": "wobbly"})", "four Bézier numbers"},
      {curve_members, R"({"time_ms": 0, "value": 1, "easing": [0, 0, 1]})", "four Bézier numbers"},
      {curve_members, R"({"time_ms": 1e300, "value": 1})", "24 hours"},
      {curve_members, R"({"time_ms": "endless", "value": 1})", "24 hours"},
      {sound_members, R"({"time_ms": 0, "sound": "a", "groups": []})", "both given"},
      {sound_members, R"({"time_ms": 0, "groups": [{"sound": "a"}]})", "must be a list of sounds"},
      {sound_members, R"({"time_ms": 0, "sound_id": 4294967296})", "from 0 to 4294967295"},
      {sound_members, R"({"time_ms": 0, "states": [{"group": "a"}]})", R"(a state has no "state")"},
      {R"("type": "dance")", "", R"(must be one of "curve", "launch")"},
      {R"("type": "move")", "", R"(a track has no "motor")"},
  };
  for (const auto& [track, item, cause] : cases)
    EXPECT_THAT(refusal(with_track(track, item)), HasSubstr(cause));
}

TEST(TroupeReader, WarnsOfAMisspeltMemberAndKeepsIt) {
  const std::string text = with_track(curve_members, R"({"time_ms": 0, "value": 1, "eassing": "step"})");
  Report report;
  EXPECT_THAT(write_troupe(must(read_troupe(text, report))), HasSubstr(R"("eassing": "step")"));
  EXPECT_EQ(text_of(report),
            R"(line 3, clip "clip", track "track": warning: the member "eassing" is unknown, )"
            "so it has no effect; did you mean \"easing\"?\n");
}

TEST(TroupeReader, WarnsOfAMemberThatLacksItsUnit) {
  EXPECT_THAT(warnings(with_track(curve_members, R"({"time_ms": 0, "value": 1, "hold": 5})")),
              HasSubstr(R"("hold_ms"?)"));
}

TEST(TroupeReader, WarnsOfAMisspeltListAtTheTop) {
  EXPECT_THAT(warnings(R"({"troupe": 1, "timeline": []})"), HasSubstr(R"(did you mean "timelines"?)"));
}

TEST(TroupeReader, RefusesANewerVersionWithoutReadingOn) {
  EXPECT_THAT(refusal(R"({"troupe": 2, "timelines": 5})"),
              AllOf(HasSubstr("version 2"), HasSubstr("newer Troupe")));
}

TEST(TroupeReader, SaysHowToGiveTheVersion) {
  for (const char* text :
       {R"({"timelines": []})", R"({"troupe": "1"})", R"({"troupe": 0})", R"({"troupe": 1.5})"}) {
    EXPECT_THAT(refusal(text), HasSubstr(R"(begin the file with {"troupe": 1,)"));
  }
}

std::string launching(const std::string& name, const std::string& effect) {
  return R"({"name": ")" + name + R"(", "tracks": [{"name": "t", "type": "launch", "items": [)" +
         R"({"time_ms": 0, "effect": ")" + effect + "\"}]}]},\n";
}

TEST(TroupeReader, ABadTimelineTakesOnlyItsLaunchersWithIt) {
  for (const char* bad : {R"({"name": "bad", "end_ms": true})", R"({"name": "bad", "end_ms": -1})"}) {
    Report report;
    const std::string text = R"({"troupe": 1, "timelines": [)" + launching("far", "near") +
                             launching("near", "bad") + launching("good", "fine") + bad +
                             R"(, {"name": "fine"}]})";
    EXPECT_THAT(timelines_read(text, report), ElementsAre("good", "fine"));
    ASSERT_EQ(report.count(Severity::error), 3);
    EXPECT_EQ(report.items[0].place, R"(line 4, clip "bad")");
    EXPECT_EQ(to_string(report.items[2]),
              R"(line 1, clip "far", track "t", 0 ms: error: it launches "near", which has an error)");
  }
}

TEST(TroupeReader, ABadEffectTakesOnlyItsLaunchersWithIt) {
  Report report;
  const std::string text =
      R"({"troupe": 1, "timelines": [)" + launching("user", "buzz") + R"({"name": "good"}],
      "effects": [{"name": "buzz", "type": "wave", "channel": "a", "period_ms": 0}]})";
  EXPECT_THAT(timelines_read(text, report), ElementsAre("good"));
  EXPECT_THAT(text_of(report), StartsWith(R"(line 3, effect "buzz": error: its period)"));
}

TEST(TroupeReader, CyclesTwinsAndNamelessTimelinesDoNotHideAGoodOne) {
  Report report;
  const std::string text = R"({"troupe": 1, "timelines": [)" + launching("a", "b") + launching("b", "a") +
                           R"({"name": "twin"}, {"name": "twin"}, {"name": ""}, {}, 3,
      {"name": "loop", "repeats": [{"start_ms": 5, "end_ms": 1}]}, {"name": "good, \"really\""}]})";
  EXPECT_THAT(timelines_read(text, report), ElementsAre("good, \"really\""));
  for (const Diagnostic& item : report.items) EXPECT_THAT(item.place, StartsWith("line "));
}

}  // namespace
}  // namespace troupe::test
