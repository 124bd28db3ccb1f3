#include <gmock/gmock.h>

#include <cmath>

#include "bindings/fixture.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view score_text = R"({"troupe": 1,
  "effects": [{"name": "hum", "type": "wave", "channel": "buzz", "duration_ms": "endless"}],
  "timelines": [
    {"name": "rise", "tracks": [
      {"name": "level", "type": "curve", "channel": "level",
       "items": [{"time_ms": 0, "value": 0}, {"time_ms": 1000, "value": 10}]},
      {"name": "cues", "type": "event",
       "items": [{"time_ms": 100, "name": "hello"}, {"time_ms": 500, "name": "gate", "waits": true}]}]},
    {"name": "drone", "tracks": [{"name": "hum", "type": "launch", "items": [{"time_ms": 0, "effect": "hum"}]}]},
    {"name": "blink", "tracks": [{"name": "lids", "type": "curve", "channel": "face.scale_y",
       "items": [{"time_ms": 0, "value": 1}, {"time_ms": 100, "value": 0.1}]}]}]})";

// Hosts step through arrays of these, so a change needs a new SOVERSION.
static_assert(sizeof(troupe_mouth) == 88);
static_assert(sizeof(troupe_node_pose) == 48);
static_assert(sizeof(troupe_morph_pose) == 12);
static_assert(sizeof(troupe_material_pose) == 56);

class CApi : public WithMessages {
 protected:
  Owned<troupe_score> read(std::string_view text) {
    return {troupe_score_read(text.data(), text.size(), messages.get()), troupe_score_free};
  }

  Owned<troupe_clip> bake(const char* timeline, const char* profile = nullptr) {
    return {troupe_clip_bake(read(score_text).get(), timeline, profile, messages.get()), troupe_clip_free};
  }

  // The score and the clip are freed at once, which the performer must not mind.
  troupe_performer* start(const char* timeline) {
    const Owned<troupe_clip> clip = bake(timeline);
    performer.reset(troupe_performer_for_clip(clip.get(), 0, nullptr));
    EXPECT_TRUE(troupe_performer_play(performer.get(), 0, clip.get(), 1, 0, nullptr));
    return performer.get();
  }

  float level_at(std::int64_t ms) {
    EXPECT_TRUE(troupe_performer_advance(performer.get(), ms * 1000, nullptr));
    return troupe_channel_values(performer.get())[0];
  }

  Owned<troupe_performer> performer{nullptr, troupe_performer_free};
};

TEST_F(CApi, ListsTimelinesAndWritesThemBack) {
  const Owned<troupe_bytes> bytes{troupe_score_write(read(score_text).get(), "troupe", nullptr),
                                  troupe_bytes_free};
  const auto score =
      read({reinterpret_cast<const char*>(troupe_bytes_data(bytes.get())), troupe_bytes_size(bytes.get())});
  EXPECT_EQ(troupe_score_timeline_count(score.get()), 3);
  EXPECT_STREQ(troupe_score_timeline_name(score.get(), 1), "drone");
  EXPECT_EQ(troupe_score_timeline_name(score.get(), 3), nullptr);
}

TEST_F(CApi, MessagesAreThoseOfTheLastCall) {
  EXPECT_EQ(read("hello"), nullptr);
  EXPECT_THAT(said(), HasSubstr("plain text"));
  EXPECT_EQ(bake("absent"), nullptr);
  EXPECT_THAT(said(), HasSubstr("absent"));
  EXPECT_EQ(bake("rise", "half"), nullptr);
  EXPECT_THAT(said(), HasSubstr(R"(no profile called "half")"));
  EXPECT_NE(bake("rise", "firmware"), nullptr);
  EXPECT_EQ(said(), "");
}

TEST_F(CApi, GivesDurations) {
  EXPECT_EQ(troupe_clip_duration_us(bake(nullptr).get()), 1'000'000);
  EXPECT_EQ(troupe_clip_duration_us(bake("drone").get()), -1);
}

TEST_F(CApi, PlaysChannelsAndEvents) {
  const troupe_performer* playing = start("rise");
  EXPECT_FLOAT_EQ(level_at(250), 2.5);
  ASSERT_EQ(troupe_channel_count(playing), 1);
  EXPECT_STREQ(troupe_channel_name(playing, 0), "level");
  ASSERT_EQ(troupe_event_count(playing), 1);
  EXPECT_STREQ(troupe_event_kind(playing, 0), "event");
  EXPECT_EQ(troupe_event_time_us(playing, 0), 100'000);
  EXPECT_EQ(troupe_event_name(playing, 1), nullptr);

  troupe_performer_stop(performer.get(), 0, 0);
  EXPECT_STREQ(troupe_event_name(playing, 0), "hello");
}

TEST_F(CApi, ReleasesAndCancelsAWait) {
  start("rise");
  EXPECT_FLOAT_EQ(level_at(2000), 5);
  EXPECT_FALSE(troupe_performer_release(performer.get(), "hello"));
  EXPECT_TRUE(troupe_performer_release(performer.get(), "gate"));
  EXPECT_FLOAT_EQ(level_at(2100), 6);

  start("rise");
  level_at(2000);
  EXPECT_TRUE(troupe_performer_cancel(performer.get(), "gate"));
  EXPECT_FLOAT_EQ(level_at(2100), 0);
}

TEST_F(CApi, SeeksAndChangesRateAndWeight) {
  troupe_performer_seek(start("rise"), 0, 600'000);
  troupe_performer_set_rate(performer.get(), 0, 2);
  troupe_performer_set_weight(performer.get(), 0, 0.5, 0);
  EXPECT_FLOAT_EQ(level_at(100), 4);
}

TEST_F(CApi, SaysWhichChannelsTheBodyLacks) {
  EXPECT_TRUE(troupe_performer_play(start("rise"), 1, bake("drone").get(), 1, 0, messages.get()));
  EXPECT_THAT(said(), HasSubstr(R"(no channel "buzz")"));
}

TEST_F(CApi, DrawsTheScreen) {
  start("blink");
  const auto lit_at = [&](std::int64_t ms) {
    level_at(ms);
    const std::uint8_t* pixels = troupe_screen_draw(performer.get(), nullptr);
    int lit = 0;
    for (int i = 0; i < TROUPE_SCREEN_WIDTH * TROUPE_SCREEN_HEIGHT; ++i)
      lit += pixels[i * 4 + 1] > 100 ? 1 : 0;
    return lit;
  };
  const int open = lit_at(0);
  EXPECT_GT(open, 2000);
  EXPECT_LT(lit_at(100), open / 4);

  EXPECT_NE(troupe_screen_draw(start("rise"), nullptr), nullptr);
}

TEST_F(CApi, TheClockNeverGoesBackAndMayLeapForwards) {
  const troupe_performer* playing = start("rise");
  EXPECT_FLOAT_EQ(level_at(400), 4);
  EXPECT_FLOAT_EQ(level_at(250), 4);
  EXPECT_EQ(troupe_event_count(playing), 0);
  EXPECT_FLOAT_EQ(level_at(7'200'000), 5);
}

TEST_F(CApi, WildNumbersLeaveChannelsFinite) {
  for (const char* timeline : {"rise", "drone", "blink"}) {
    for (const std::int64_t wild : {INT64_MIN, std::int64_t{-1}, INT64_MAX}) {
      troupe_performer* playing = start(timeline);
      EXPECT_FALSE(troupe_performer_play(playing, 8, bake(timeline).get(), 1, wild, nullptr));
      troupe_performer_seek(playing, -1, 0);
      troupe_performer_seek(playing, 0, wild);
      troupe_performer_set_weight(playing, 0, std::nanf(""), wild);
      troupe_performer_set_rate(playing, 0, std::nan(""));
      troupe_performer_stop(playing, 0, wild);
      EXPECT_TRUE(troupe_performer_advance(playing, wild, nullptr));
      EXPECT_TRUE(std::isfinite(troupe_channel_values(playing)[0]));
    }
  }
}

TEST_F(CApi, ANullHandleFailsWithAMessage) {
  std::vector<std::string> causes;
  const auto refused = [&](auto result) { causes.push_back(result ? "accepted" : said()); };
  refused(troupe_score_read(nullptr, 1, messages.get()));
  refused(troupe_score_write(nullptr, "troupe", messages.get()));
  refused(troupe_score_write(read(score_text).get(), nullptr, messages.get()));
  refused(troupe_clip_bake(nullptr, nullptr, nullptr, messages.get()));
  refused(troupe_performer_play(nullptr, 0, nullptr, 1, 0, messages.get()));
  refused(troupe_performer_play(start("rise"), 0, nullptr, 1, 0, messages.get()));
  refused(troupe_performer_advance(nullptr, 0, messages.get()));
  refused(troupe_screen_draw(nullptr, messages.get()));
  EXPECT_THAT(causes, testing::Each(testing::EndsWith(" is null\n")));
}

TEST_F(CApi, ANullHandleHoldsNothing) {
  troupe_performer_stop(nullptr, 0, 0);
  troupe_performer_free(nullptr);
  EXPECT_FALSE(troupe_performer_release(nullptr, "gate"));
  EXPECT_FALSE(troupe_performer_cancel(start("rise"), nullptr));
  EXPECT_STREQ(troupe_messages_text(nullptr), "");
  EXPECT_THAT((std::array{troupe_bytes_size(nullptr), troupe_score_timeline_count(nullptr),
                          troupe_channel_count(nullptr), troupe_event_count(nullptr)}),
              ElementsAre(0, 0, 0, 0));
  EXPECT_EQ(troupe_channel_values(nullptr), nullptr);
  EXPECT_EQ(troupe_event_kind(nullptr, 0), nullptr);
  EXPECT_EQ(troupe_event_time_us(nullptr, 0), 0);
}

}  // namespace
}  // namespace troupe::test
