#include <cmath>

#include "support/picking.hpp"
#include "support/sheets.hpp"

namespace troupe {
namespace {

using namespace test;

constexpr int shape_count = 4;
constexpr int emote_count = 4;
constexpr Time shortest_phase = 40_ms;

ExpressionComponent any_component() {
  // Those whose slope is bounded, with two that overshoot.
  constexpr std::array shapes = {Easing::Shape::linear, Easing::Shape::cubic, Easing::Shape::sine,
                                 Easing::Shape::back};
  ExpressionComponent::Control control = ShapeControl{std::to_string(pick(shape_count)), pick(11) / 10.0};
  if (pick(4) == 0) {
    const auto angle = [] { return static_cast<float>(pick(61) - 30); };
    control = BoneControl{"jaw",
                          {.rotation_deg = Vec3{angle(), angle(), angle()}},
                          {},
                          static_cast<BoneControl::Mode>(pick(3))};
  } else if (pick(5) == 0) {
    control = ChannelControl{
        .channel = "shape." + std::to_string(pick(shape_count)), .max = pick(11) / 10.0, .adds = true};
  }
  return {.control = control,
          .delay = any_time(2) * pick(10),
          .on = shortest_phase + any_time(10),
          .hold = any_time(10),
          .off = shortest_phase + any_time(10),
          .easing = {shapes.at(pick(shapes.size())), static_cast<Easing::End>(pick(3))},
          .merge_back = pick(3) > 0,
          .persistent = pick(5) == 0};
}

std::vector<ExpressionComponent> any_components() {
  std::vector<ExpressionComponent> components = {any_component()};
  while (pick(2) == 0 && components.size() < 4) components.push_back(any_component());
  return components;
}

Character any_character() {
  Sheet sheet = sheet_of({{Kind::viseme, "aa", any_components()},
                          {Kind::viseme, "oh", any_components()},
                          {Kind::blink_lid, "both", any_components()},
                          {Kind::eye, "left", any_components(), Way::left},
                          {Kind::head, "up", any_components(), Way::up}});
  for (int i = 0; i < emote_count; ++i)
    sheet.expressions.push_back(emote(std::to_string(i), any_components()));
  sheet.expressions.back().components.push_back(steadily(EventControl{"heard"}));
  sheet.pools = {
      {.kind = EmotePool::Kind::emphasis, .name = "stress", .emotes = {"0", "1"}},
      {.name = "fidget", .emotes = {"2", "3"}, .interval = {100_ms, 500_ms}, .strength = {0.2, 1}}};
  sheet.blinks.interval = {300_ms, 600_ms};
  sheet.gaze.glance_interval = sheet.gaze.affinity_interval = {100_ms, 400_ms};

  Anatomy anatomy;
  for (int i = 0; i < shape_count; ++i) anatomy.channels.push_back({"shape." + std::to_string(i), 0, 0, 1});
  for (const char axis : {'x', 'y', 'z', 'w'}) {
    anatomy.channels.push_back({.name = std::string("bone.jaw.rotation.") + axis,
                                .rest = axis == 'w' ? 1.0F : 0,
                                .kind = Channel::Kind::rotation});
  }
  return must(Character::bake(sheet, anatomy));
}
constexpr std::size_t model_channels = shape_count + 4;

struct Input {
  Time time;
  std::function<void(Performer&)> apply;
};

std::function<void(Performer&)> any_command() {
  const float level = static_cast<float>(pick(5)) / 4;
  const std::string name = std::to_string(pick(emote_count));
  const std::string viseme = std::array{"aa", "oh", ""}.at(pick(3));
  const EmoteOptions options{static_cast<Handling>(pick(4)), level,
                             pick(2) == 0 ? std::optional(any_time(20)) : std::nullopt};
  const GazeAngles target{pick(121) - 60.0, pick(61) - 30.0};
  VisemeWeights weights{};
  weights.at(10) = level;
  weights.at(13) = static_cast<float>(pick(3)) / 2;
  switch (pick(10)) {
    case 0: return [=](Performer& pat) { must(pat.show_viseme(viseme, level)); };
    case 1: return [=](Performer& pat) { pat.speak(weights, shortest_phase); };
    case 2: return [=](Performer& pat) { pat.look(target); };
    case 3: return [=](Performer& pat) { pat.emphasize(level); };
    case 4: return &Performer::blink;
    case 5: return &Performer::relax;
    default: return [=](Performer& pat) { must(pat.emote(name, options)); };
  }
}

/// Often at one instant, and often in the middle of a phase.
std::vector<Input> any_inputs() {
  std::vector<Input> inputs;
  Time time;
  for (int count = pick(16); count > 0; --count)
    inputs.push_back({time += any_time(4) * pick(4), any_command()});
  return inputs;
}

/// A looping clip that moves two of the shapes, and launches two of the emotes.
Score any_score() {
  const auto any_launch = [](const char* name) { return Launch{any_time(20), name, 600_ms, pick(5) / 4.0}; };
  return score_of(
      {Curve{{"shape.0", "shape.1"}, {{0_ms, {0.1, 0.8}}, {500_ms, {0.9, 0.3}}, {1000_ms, {0.1, 0.8}}}},
       Launches{{any_launch("0"), any_launch("3")}}},
      {}, {{"0", Emote{}}, {"3", Emote{}}});
}

/// Gives a performer its inputs on the way to each time.
struct Performance {
  Performance(const Character& character, const Score& score, std::vector<Input> given, bool spontaneous)
      : pat(Performer(character, {.seed = 7, .spontaneous = spontaneous})), inputs(std::move(given)) {
    pat.play(score, {.loops = for_ever});
  }

  std::vector<float> to(Time time) {
    const auto advance = [&](Time next) {
      for (std::string& line : pat.to(next)) log.push_back(std::move(line));
    };
    for (; done < inputs.size() && inputs[done].time <= time; ++done) {
      advance(inputs[done].time);
      inputs[done].apply(pat.actor);
    }
    advance(time);
    return pat.channels();
  }

  Performing pat;
  std::vector<Input> inputs;
  std::size_t done = 0;
  Log log;
};

TEST(ActingProperties, ChannelsStayContinuousAndInRange) {
  EXPECT_TRUE(rc::check([] {
    Performance run(any_character(), any_score(), any_inputs(), pick(2) == 0);
    // Inputs and phases that are asked for fall on whole milliseconds, so those are looked at closely.
    std::vector<float> before = run.to(0_ms);
    for (Time time = 1_ms; time < 1200_ms; time += 1_ms) {
      const std::vector<float> close = run.to(time - 1_us);
      const std::vector<float> now = run.to(time);
      for (std::size_t i = 0; i < model_channels; ++i) {
        RC_ASSERT(std::abs(now[i] - close[i]) < 0.001F);
        RC_ASSERT(std::abs(now[i] - before[i]) < 0.4F);
        if (i < shape_count) RC_ASSERT(now[i] >= 0 && now[i] <= 1);
      }
      RC_ASSERT(std::abs(std::hypot(std::hypot(now[4], now[5]), now[6], now[7]) - 1) < 1e-4F);
      before = now;
    }
  }));
}

TEST(ActingProperties, OnceAllIsReleasedThePoseBeneathShowsExactly) {
  EXPECT_TRUE(rc::check([] {
    const Character character = any_character();
    const Score score = any_score();
    std::vector<Input> inputs = any_inputs();
    const Time end = (inputs.empty() ? 0_ms : inputs.back().time) + any_time();
    inputs.push_back({end, &Performer::relax});
    RC_ASSERT(Performance(character, score, inputs, false).to(end + 700_ms) ==
              Performance(character, score, {}, false).to(end + 700_ms));
  }));
}

TEST(ActingProperties, SeekingFromACheckpointEqualsPlayingAtAnyFrameRate) {
  EXPECT_TRUE(rc::check([] {
    Performance playing(any_character(), any_score(), any_inputs(), true);
    Performance leaping = playing;
    const Time frame{1000 + pick(50'000)};
    const Time saved = any_time(100);
    const Time end = saved + any_time(200);
    while (playing.pat.actor.now() + frame < saved) playing.to(playing.pat.actor.now() + frame);
    Performance checkpoint = playing;
    while (playing.pat.actor.now() + frame < end) playing.to(playing.pat.actor.now() + frame);
    const std::vector<float> played = playing.to(end);
    RC_ASSERT(leaping.to(end) == played);
    RC_ASSERT(checkpoint.to(end) == played);
    RC_ASSERT(leaping.log == playing.log);
    RC_ASSERT(checkpoint.log == playing.log);
  }));
}

TEST(ActingProperties, SeekingALayerShowsItsLaunchedEmotesAsPlayingWould) {
  EXPECT_TRUE(rc::check([] {
    Performance playing(any_character(), any_score(), {}, false);
    Performance seeking = playing;
    const Time position = any_time(300);
    seeking.pat.actor.seek(position);
    RC_ASSERT(seeking.to(0_ms) == playing.to(position));
  }));
}

TEST(ActingProperties, ALaunchOfAnEmotesOwnLengthLooksAsIfItWereAskedFor) {
  EXPECT_TRUE(rc::check([] {
    std::vector<ExpressionComponent> components = any_components();
    const auto end_of = [](const auto& each) { return each.delay + each.on + each.hold + each.off; };
    for (ExpressionComponent& each : components) {
      each.merge_back = true;
      each.persistent = false;
    }
    // The last to begin is the last to end, so that the length is plain.
    components.back().delay = 1000_ms;
    const Sheet sheet = sheet_of({emote("go", components)});
    const Time length = end_of(components.back());
    const float strength = static_cast<float>(pick(4) + 1) / 4;
    auto asked = obedient(sheet);
    auto launched = obedient(sheet);
    must(asked.actor.emote("go", {.strength = strength}));
    launched.play(score_of({Launches{{{0_ms, "go", length, strength}}}}, {}, {{"go", Emote{}}}));
    for (Time time; time < length + 20_ms; time += 7_ms) {
      asked.to(time);
      launched.to(time);
      RC_ASSERT(testing::Value(launched.channels(),
                               testing::Pointwise(testing::FloatNear(1e-4F), asked.channels())));
    }
  }));
}

TEST(ActingProperties, ACrowdGivesWhatEachWouldAloneOnEverySimdTarget) {
  EXPECT_TRUE(rc::check([] {
    Performance alone(any_character(), any_score(), any_inputs(), true);
    alone.to(alone.inputs.empty() ? 0_ms : alone.inputs.back().time);
    const Performer start = alone.pat.actor;
    const Time end = start.now() + any_time();
    const std::vector<float> expected = alone.to(end);
    on_each_simd_target([&](std::string_view) {
      std::vector<Performer> crowd(3, start);
      Frame frame;
      must(advance(crowd, end, frame));
      RC_ASSERT(std::vector(frame.channels(2).begin(), frame.channels(2).end()) == expected);
    });
  }));
}

}  // namespace
}  // namespace troupe
