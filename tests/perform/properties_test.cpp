#include <algorithm>
#include <functional>

#include "support/picking.hpp"
#include "support/playing.hpp"
#include "troupe/robot/channels.hpp"

namespace troupe {
namespace {

using namespace test;

void add_repeats(std::vector<Repeat>& repeats, Time from, Time to, int depth) {
  while (depth > 0 && to > from && pick(4) > 0) {
    const auto steps = static_cast<int>((to - from) / 10_ms);
    const Time start = from + any_time((steps + 1) / 2);
    const Time end = start + 10_ms + any_time(static_cast<int>((to - start) / 10_ms));
    repeats.push_back({start, end, pick(3)});
    add_repeats(repeats, start, end, depth - 1);
    from = end;
  }
}

template <class Make>
auto some(const Make& make) {
  std::vector<decltype(make())> items;
  for (int count = pick(6); count > 0; --count) items.push_back(make());
  return items;
}

/// With `varies`, it has moves and sounds that are drawn at random.
Timeline any_timeline(const std::string& name, const std::vector<std::string>& effects, bool varies) {
  const auto any_key = [] {
    return Key{
        any_time(), {pick(100) - 50.0, pick(3) * 1.0}, {static_cast<Easing::Shape>(pick(12))}, any_time(3)};
  };
  const auto any_launch = [&] {
    Launch launch{any_time(), effects[pick(static_cast<int>(effects.size()))]};
    if (pick(3) == 0) launch.duration = any_time(8);
    if (pick(3) == 0) launch.magnitude = pick(5) / 4.0;
    return launch;
  };
  const auto any_cue = [&] {
    return SoundCue{any_time(), {{{SoundId::named("a")}, {SoundId::named("b"), 1, varies ? 1.0 : 0.0}}}};
  };
  Timeline timeline =
      timeline_of(name, {Curve{{"face.center_x", "face.scale_y"}, some(any_key)}, Launches{some(any_launch)},
                         Sounds{some(any_cue)}, Signals{some([] {
                           return Signal{any_time(), std::to_string(pick(99))};
                         })},
                         Moves{Motor::head, some([&] {
                                 return Move{any_time(), any_time(9), pick(60) - 20.0, varies ? 4.0 : 0.0};
                               })},
                         Drives{some([] {
                           return Drive{any_time(), any_time(9), static_cast<Drive::Path>(pick(3)), 90, 40};
                         })},
                         Sprites{some([] {
                           return SpriteKey{.time = any_time(), .box = "box", .asset = "sun", .x = pick(99)};
                         })}});
  add_repeats(timeline.repeats, 0_ms, 400_ms, 4);
  return timeline;
}

Score any_score(bool varies) {
  // The effects give small whole numbers, so that their sum is the same in any order.
  Score score{
      {{"wave", Wave{{"eye.left.center_x"}, Wave::Form::square, 70_ms, 20_ms}},
       {"step", Curve{{"eye.left.center_x"}, {{0_ms, {1}, {Easing::Shape::step}}, {30_ms, {2}, {}, 30_ms}}}}},
      {any_timeline("main", {"wave", "step", "inner"}, varies),
       any_timeline("inner", {"wave", "step"}, varies)}};
  score.timelines[1].repeats.resize(std::min<std::size_t>(score.timelines[1].repeats.size(), 1));
  return score;
}

Performing start(const Score& score, const PlayOptions& options = {}, const BakeOptions& baking = {}) {
  Performing run(Performer(robot::vector_body(), {.seed = 5, .idle_face = true}));
  run.play(score, options, baking);
  return run;
}

std::string sprites_of(const Performing& run) {
  robot::ScreenContent content;
  run.actor.screen(run.frame, content);
  std::string text;
  for (const auto& sprite : content.sprites) text += fmt::format("{} {} ", sprite.x, sprite.frame);
  return text;
}

/// Every place that the cursor visits, one per 10 ms, by taking each repeat as a musician would.
std::vector<Time> walk(const std::vector<Repeat>& written, Time end) {
  std::vector<Repeat> repeats(written.rbegin(), written.rend());  // Inner ones first.
  std::vector<std::int64_t> taken(repeats.size());
  std::vector<Time> path;
  for (Time cursor; cursor <= end;) {
    path.push_back(cursor);
    cursor += 10_ms;
    for (std::size_t i = 0; i < repeats.size(); ++i) {
      if (repeats[i].end != cursor) continue;
      if (taken[i]++ < repeats[i].count) {
        cursor = repeats[i].start;
        break;
      }
      taken[i] = 0;
    }
  }
  return path;
}

/// `timeline` with no repeats and no curve: a copy of each item for every time that the cursor passes it.
Timeline unrolled(Timeline timeline, const std::vector<Time>& path) {
  timeline.repeats.clear();
  timeline.tracks.erase(timeline.tracks.begin());
  const auto unroll = [&](auto& content) {
    if constexpr (requires { content.items; }) {
      decltype(content.items) copies;
      for (std::size_t step = 0; step < path.size(); ++step) {
        for (const auto& item : content.items) {
          if (item.time == path[step])
            copies.emplace_back(item).time = 10_ms * static_cast<std::int64_t>(step);
        }
      }
      content.items = copies;
    }
  };
  for (Track& track : timeline.tracks) std::visit(unroll, track.content);
  return timeline;
}

TEST(Property, ArithmeticRepeatsEqualANaiveUnrolling) {
  EXPECT_TRUE(rc::check([] {
    Score score = any_score(false);
    auto& inner_tracks = score.timelines[1].tracks;
    inner_tracks.erase(inner_tracks.begin());
    const Time end = 450_ms;
    const std::vector<Time> path = walk(score.timelines[0].repeats, end);
    Score flat = score;
    flat.timelines[0] = unrolled(score.timelines[0], path);
    score.timelines[0].end = end;
    flat.timelines[0].end = 10_ms * static_cast<std::int64_t>(path.size() - 1);

    Performing repeating = start(score);
    Performing naive = start(flat);
    Performing curve_alone = start(score_of({score.timelines[0].tracks[0].content, Signals{{{end, "end"}}}}));
    for (std::size_t step = 0; step + 1 < path.size(); ++step) {
      const Time within = 1_ms * static_cast<std::int64_t>(step % 10);
      const Time now = 10_ms * static_cast<std::int64_t>(step) + within;
      RC_ASSERT(repeating.to(now) == naive.to(now));
      RC_ASSERT(sprites_of(repeating) == sprites_of(naive));
      curve_alone.actor.seek(path[step] + within);
      std::vector<float> expected = naive.channels();
      for (const char* name : {"face.center_x", "face.scale_y"}) {
        expected[robot::vector_body().find(name).value()] = curve_alone.at(0_ms, name);
      }
      RC_ASSERT(repeating.channels() == expected);
    }
  }));
}

TEST(Property, SeekingEqualsPlaying) {
  EXPECT_TRUE(rc::check([] {
    const Score score = any_score(true);
    const BakeOptions baking{.profile = static_cast<Profile>(pick(2))};
    const Time target = Time{pick(1000)} * (clip_of(score, baking).duration().us / 400) + 1_us;
    Performing played = start(score, {.loops = 3}, baking);
    for (Time now; now < target; now += 16'667_us) played.to(now);
    played.to(target);

    Performing sought = start(score, {.loops = 3}, baking);
    sought.actor.seek(any_time(400));
    sought.to(0_ms);
    sought.actor.seek(target);
    Performing offset = start(score, {.loops = 3, .start = target}, baking);
    played.to(target + 300_ms);
    const Log to_come = [&] {
      Log names;
      for (const Event& event : played.frame.events())
        names.push_back(fmt::format("{} {}", (event.time - target).us, event.name));
      return names;
    }();
    for (Performing* run : {&sought, &offset}) {
      run->to(0_ms);
      run->to(300_ms);
      Log names;
      for (const Event& event : run->frame.events())
        names.push_back(fmt::format("{} {}", event.time.us, event.name));
      RC_ASSERT(names == to_come);
      RC_ASSERT(run->channels() == played.channels());
      RC_ASSERT(sprites_of(*run) == sprites_of(played));
    }
  }));
}

using Command = std::function<void(Performer&)>;

Command any_command(const std::vector<Binding>& bindings) {
  const int layer = pick(3);
  const Time time = any_time();
  const double amount = pick(30) / 10.0;
  switch (pick(12)) {
    case 0: return [=](Performer& performer) { performer.stop(layer, time); };
    case 1: return [=](Performer& performer) { performer.pause(layer); };
    case 2: return [=](Performer& performer) { performer.resume(layer); };
    case 3: return [=](Performer& performer) { performer.seek(time, layer); };
    case 4: return [=](Performer& performer) { performer.set_rate(amount, layer); };
    case 5:
      return [=](Performer& performer) { performer.set_weight(static_cast<float>(amount), layer, time); };
    case 6: return [=, locks = pick(128)](Performer& performer) { performer.set_locks(locks, layer); };
    case 7: return [=](Performer& performer) { performer.release("tap"); };
    case 8: return [=](Performer& performer) { performer.cancel("tap"); };
    default: break;
  }
  const PlayOptions options{.layer = layer,
                            .rate = amount,
                            .loops = pick(3),
                            .fade = time,
                            .additive = pick(4) == 0,
                            .hold = pick(2) == 0};
  return [options, binding = bindings[pick(2)]](Performer& performer) {
    must(performer.play(binding, options));
  };
}

TEST(Property, StampedInputsGiveTheSameFramesAndEachEventOnceAtAnyRate) {
  EXPECT_TRUE(rc::check([] {
    Score score = any_score(true);
    score.timelines[0].tracks.push_back({"waits", Signals{{{any_time(), "tap", true}}}});
    const std::vector<Binding> bindings = {{clip_of(score), robot::vector_body()},
                                           {clip_of(score, {Profile::firmware}), robot::vector_body()}};
    Performing coarse = start(score);
    Performing fine = coarse;
    const Time frame_period = Time{3000 + pick(30'000)};
    for (int inputs = 0; inputs < 12; ++inputs) {
      const Time stamp = coarse.actor.now() + (pick(8) == 0 ? 3000_ms : Time{pick(300'000)});
      Log events;
      while (fine.actor.now() < stamp || events.empty()) {
        events.emplace_back();
        for (const std::string& event : fine.to(std::min(stamp, fine.actor.now() + frame_period)))
          events.push_back(event);
      }
      std::erase(events, "");
      coarse.actor = Performer(coarse.actor);  // A checkpoint stands in for the original.
      RC_ASSERT(coarse.to(stamp) == events);
      RC_ASSERT(coarse.channels() == fine.channels());
      const Command command = any_command(bindings);
      command(coarse.actor);
      command(fine.actor);
    }
  }));
}

}  // namespace
}  // namespace troupe
