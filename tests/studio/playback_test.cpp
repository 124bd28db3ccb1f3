#include "calling.hpp"
#include "studio/playing/playback_replay.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/perform/bake.hpp"

namespace troupe::studio {
namespace {

std::vector<float> channels_of(const Frame& frame) {
  return {frame.channels().begin(), frame.channels().end()};
}

TEST(Playback, SeekingShowsWhatPlayingWouldWithMotorsAndBlinks) {
  const Timeline timeline{.name = "roam",
                          .tracks = {{"head", Moves{Motor::head, {{100_ms, 900_ms, 30, 10}}}},
                                     {"treads", Drives{{{200_ms, 1500_ms, Drive::Path::arc, 60, 80}}}},
                                     {"ask", Signals{{{300_ms, "ask", true}}}},
                                     {"mouth", Curve{{"viseme.aa"}, {{0_ms, {0}}, {2000_ms, {1}}}}}},
                          .repeats = {{0_ms, 2000_ms, 9}}};
  const Clip clip = bake({.timelines = {timeline}}, "roam").value();
  const Character robot = Character::bake(stock::sheet("vector").value(), stock::vector_anatomy()).value();

  Frame played;
  Performer performer = Replay(clip, robot).at({}, played);
  std::vector<std::pair<Time, std::vector<float>>> frames;
  for (Time time; time < 21'000_ms; time += 70_ms) {
    performer.advance(time, played);
    frames.emplace_back(time, channels_of(played));
  }
  EXPECT_NE(pose_of(played).floor.x_mm, 0);

  Replay replay(clip, robot);
  Frame sought;
  for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
    EXPECT_EQ(replay.at(frame->first, sought).status().position, std::min(frame->first, clip.duration()));
    ASSERT_EQ(channels_of(sought), frame->second) << to_string(frame->first);
  }
}

TEST(Playback, ASeekFarIntoHugeRepeatsIsExact) {
  Page page(R"({"troupe": 1, "timelines": [{"name": "long",
    "repeats": [{"start_ms": 0, "end_ms": 100, "count": 1000000000}],
    "tracks": [{"name": "e", "type": "event", "items": [{"time_ms": 0, "name": "tick"}]}]}]})");
  page.call("playback.refresh");
  const Json place = page.call("playback.seek", R"({"played_ms": 90000000042})");
  EXPECT_EQ(*place.find("written_ms"), Json(42));
  EXPECT_EQ(*place.find("repeat"), Json(0));
}

TEST(Playback, SoundsAreFoundByNameOrIdOnEitherSideOfAWait) {
  Page page(R"({"troupe": 1, "timelines": [{"name": "main", "tracks": [
    {"name": "e", "type": "event", "items": [{"time_ms": 200, "name": "ask", "waits": true}]},
    {"name": "s", "type": "sound", "items": [
      {"time_ms": 100, "sound": "HELLO"}, {"time_ms": 250, "sound": "absent"}, {"time_ms": 300, "sound_id": 77}]}]}]})");
  page.call("playback.refresh");
  EXPECT_EQ(
      to_compact_text(page.call("media.list", R"({"paths": ["a/hello.WAV", "77.ogg", "b.mid", "c.txt"]})")),
      R"({"names":["77","hello"],"media":["a/hello.WAV","77.ogg","b.mid"]})");
  const Json both = parse_json(R"([{"path": "a/hello.WAV", "is_media": false, "start_ms": 100, "volume": 1},
                                   {"path": "77.ogg", "is_media": false, "start_ms": 300, "volume": 1}])")
                        .value();
  EXPECT_EQ(page.call("media.soundings", R"({"from_ms": 0, "to_ms": 301})"), both);
  EXPECT_EQ(page.call("media.soundings", R"({"from_ms": 250, "to_ms": 301, "begun": true})"), both);
  EXPECT_EQ(page.call("media.soundings", R"({"from_ms": 101, "to_ms": 300})"), Json(Json::Array()));
  EXPECT_EQ(to_compact_text(page.call("playback.first_wait", R"({"from_ms": 0, "to_ms": 400})")),
            R"({"played_ms":200,"names":["ask"]})");
}

}  // namespace
}  // namespace troupe::studio
