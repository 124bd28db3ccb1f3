#include <map>

#include "support/sheets.hpp"

namespace troupe {
namespace {

using namespace test;
using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::IsEmpty;
using testing::Le;

/// The emotes "a", "b" and "c", each of which moves its shape and fires its trigger.
Sheet with(EmotePool pool) {
  Sheet sheet = sheet_of({});
  for (const char* name : {"a", "b", "c"})
    sheet.expressions.push_back(
        emote(name, {shape(name), steadily(ParameterControl{name, ParameterControl::Type::trigger})}));
  pool.name = "pool";
  if (pool.emotes.empty()) pool.emotes = {"a", "b", "c"};
  sheet.pools = {std::move(pool)};
  return sheet;
}

TEST(Pools, ARepeaterKeepsItsStartAndInterval) {
  auto pat = lively(with(
      {.kind = EmotePool::Kind::repeater, .emotes = {"a"}, .interval = {1000_ms, 1000_ms}, .start = 250_ms}));
  EXPECT_THAT(pat.to(2500_ms), ElementsAre("250 trigger a", "1250 trigger a", "2250 trigger a"));
}

TEST(Pools, ARandomOneFiresItsCountEvenlyAtDrawnIntervals) {
  auto pat = lively(with({.interval = {1000_ms, 2000_ms}, .count = 2}));
  pat.to(900'000_ms);
  std::map<Time, int> by_time;
  std::map<std::string_view, int> by_name;
  for (const Event& event : pat.frame.events()) {
    ++by_time[event.time];
    ++by_name[event.name];
  }
  Time last;
  for (const auto& [time, count] : by_time) {
    EXPECT_EQ(count, 2);
    EXPECT_THAT(time - std::exchange(last, time), AllOf(Ge(1000_ms), Le(2000_ms)));
  }
  for (const char* name : {"a", "b", "c"}) EXPECT_NEAR(by_name[name], 400, 45);
}

TEST(Pools, ChanceThinsThem) {
  auto pat = lively(with({.interval = {1000_ms, 1000_ms}, .chance = 0.25}));
  EXPECT_NEAR(static_cast<double>(pat.to(1'000'000_ms).size()), 250, 45);
}

TEST(Pools, StrengthAndHoldAreDrawnFromTheirRanges) {
  auto pat = lively(with(
      {.emotes = {"a"}, .interval = {1000_ms, 1000_ms}, .strength = {0.3, 0.6}, .hold = {{400_ms, 500_ms}}}));
  std::vector<float> strengths;
  for (Time start = 1000_ms; start < 50'000_ms; start += 1000_ms) {
    strengths.push_back(pat.at(start + 500_ms, "shape.a"));
    EXPECT_EQ(pat.at(start + 700_ms, "shape.a"), 0);
  }
  EXPECT_THAT(*std::min_element(strengths.begin(), strengths.end()), AllOf(Ge(0.3F), Le(0.35F)));
  EXPECT_THAT(*std::max_element(strengths.begin(), strengths.end()), AllOf(Ge(0.55F), Le(0.6F)));
}

TEST(Pools, EmphasisScalesWithTheLevelAboveItsThreshold) {
  auto pat = lively(
      with({.kind = EmotePool::Kind::emphasis, .emotes = {"a"}, .threshold = 0.2, .strength = {0, 1}}));
  pat.actor.emphasize(0.2F);
  EXPECT_THAT(pat.to(10'000_ms), IsEmpty());
  pat.actor.emphasize(0.6F);
  EXPECT_THAT(pat.at(10'150_ms, "shape.a"), about(0.5F));
}

TEST(Pools, CanBeSwitchedAtRunTime) {
  auto pat = lively(with({.kind = EmotePool::Kind::repeater,
                          .emotes = {"a"},
                          .enabled = false,
                          .interval = {1000_ms, 1000_ms}}));
  EXPECT_THAT(pat.to(5000_ms), IsEmpty());
  must(pat.actor.enable_pool("pool", true));
  EXPECT_THAT(pat.to(6500_ms), ElementsAre("5000 trigger a", "6000 trigger a"));
  must(pat.actor.enable_pool("pool", false));
  EXPECT_THAT(pat.to(20'000_ms), IsEmpty());
  EXPECT_THAT(error_of(pat.actor.enable_pool("other", true)), testing::HasSubstr("no pool"));
}

TEST(Pools, LeaveAloneAnEmoteThatTheHostHolds) {
  auto pat = lively(with({.emotes = {"a"}, .interval = {1000_ms, 1000_ms}}));
  must(pat.actor.emote("a", stay_on));
  EXPECT_EQ(pat.at(1500_ms, "shape.a"), 1);
}

TEST(Pools, NeverWeakenAnEmoteThatIsOn) {
  auto pat = lively(with({.emotes = {"a"}, .interval = {1000_ms, 1000_ms}, .strength = {0.2, 0.2}}));
  must(pat.actor.emote("a", {.hold = 1500_ms}));
  EXPECT_EQ(pat.at(1500_ms, "shape.a"), 1);
  EXPECT_THAT(pat.at(2150_ms, "shape.a"), about(0.2F));
}

TEST(Pools, StaySwitchedOffAfterARecast) {
  const Character before = must(Character::bake(with({})));
  Performing pat{Performer(before)};
  must(pat.actor.enable_pool("pool", false));
  must(pat.actor.recast(must(before.revised(before.sheet()))));
  EXPECT_THAT(pat.to(60'000_ms), IsEmpty());
}

TEST(Pools, TheSeedDecidesAndAnObedientCharacterHasNone) {
  const Sheet sheet = with({});
  EXPECT_EQ(lively(sheet, 1).to(60'000_ms), lively(sheet, 1).to(60'000_ms));
  EXPECT_NE(lively(sheet, 1).to(60'000_ms), lively(sheet, 2).to(60'000_ms));
  EXPECT_THAT(obedient(sheet).to(60'000_ms), IsEmpty());
}

}  // namespace
}  // namespace troupe
