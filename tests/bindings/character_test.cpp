#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "base/rotation.hpp"
#include "bench/support/heap.hpp"
#include "bindings/fixture.hpp"
#include "troupe/avatar/poser.hpp"
#include "troupe/cast/rig.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/gltf/gltf.hpp"
#include "troupe/perform/performer.hpp"

namespace troupe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view bust = R"({"asset": {"version": "2.0"},
  "nodes": [{"name": "Head", "children": [1]}, {"name": "Face", "mesh": 0}, {"name": "Hat"}],
  "meshes": [{"primitives": [{"targets": [{}, {}, {}]}], "extras": {"targetNames": ["open", "shut", "grin"]}}],
  "materials": [{"name": "Skin"}],
  "extensions": {"VRMC_vrm": {"specVersion": "1.0", "humanoid": {"humanBones": {"head": {"node": 0}}},
    "expressions": {"preset": {
      "aa": {"morphTargetBinds": [{"node": 1, "index": 0, "weight": 1}]},
      "blink": {"morphTargetBinds": [{"node": 1, "index": 1, "weight": 1}]},
      "happy": {"morphTargetBinds": [{"node": 1, "index": 2, "weight": 0.5}],
                "materialColorBinds": [{"material": 0, "type": "color", "targetValue": [1, 0, 0, 1]}]}}}}}})";

constexpr std::string_view hat_trick = R"({"troupe": 1,
  "effects": [{"name": "buzz", "type": "haptic", "kind": "magsweep", "duration_ms": 500}],
  "timelines": [{"name": "trick", "tracks": [
    {"name": "hat", "type": "curve", "channel": "node.Hat.position.y",
     "items": [{"time_ms": 0, "value": 0}, {"time_ms": 1000, "value": 10}]},
    {"name": "touch", "type": "launch", "items": [{"time_ms": 0, "effect": "buzz"}]},
    {"name": "cues", "type": "event", "items": [{"time_ms": 105, "name": "up"}, {"time_ms": 305, "name": "high"}]}]}]})";

constexpr std::uint32_t aa = 10;

/// "aa" for this many frames.
std::vector<troupe_mouth> aah(std::size_t count) {
  std::vector<troupe_mouth> frames(count, {.level = 1, .viseme = aa, .speaking = 1});
  for (std::size_t i = 0; i < count; ++i) {
    frames[i].time_us = static_cast<std::int64_t>(i) * TROUPE_MOUTH_US;
    frames[i].weights[aa] = 1;
  }
  return frames;
}

class CCharacter : public WithMessages {
 protected:
  Owned<troupe_avatar> avatar(std::string_view bytes) {
    return {troupe_avatar_read(bytes.data(), bytes.size(), messages.get()), troupe_avatar_free};
  }
  Owned<troupe_character> rigged(std::string_view bytes, const char* idle = nullptr) {
    return {troupe_character_rig(avatar(bytes).get(), idle, messages.get()), troupe_character_free};
  }
  Owned<troupe_character> from_sheet(std::string_view text, const troupe_avatar* model = nullptr) {
    return {troupe_character_read(text.data(), text.size(), model, nullptr, messages.get()),
            troupe_character_free};
  }

  // All that it was made from is freed at once, which the performer must not mind.
  void cast(const Owned<troupe_character>& character, troupe_bool spontaneous = 0) {
    ASSERT_NE(character, nullptr) << said();
    owner.reset(troupe_performer_new(character.get(), 5, spontaneous, nullptr));
    it = owner.get();
  }

  void play_trick() {
    const Owned<troupe_score> score{troupe_score_read(hat_trick.data(), hat_trick.size(), messages.get()),
                                    troupe_score_free};
    ASSERT_EQ(said(), "");
    const Owned<troupe_clip> clip{troupe_clip_bake(score.get(), nullptr, nullptr, nullptr), troupe_clip_free};
    EXPECT_TRUE(troupe_performer_play(it, 0, clip.get(), 1, 0, messages.get()));
    EXPECT_EQ(said(), "");
  }

  void speak(const std::vector<troupe_mouth>& frames, std::int64_t start_ms) {
    EXPECT_TRUE(troupe_performer_speak(it, frames.data(), frames.size(), start_ms * 1000, nullptr));
  }

  void pose_at(std::int64_t ms) {
    EXPECT_TRUE(troupe_performer_advance(it, ms * 1000, nullptr));
    EXPECT_TRUE(troupe_pose_update(it, nullptr));
  }

  float value_at(std::int64_t ms, const char* channel) {
    EXPECT_TRUE(troupe_performer_advance(it, ms * 1000, nullptr));
    const std::int32_t index = troupe_channel_find(it, channel);
    return index >= 0 ? troupe_channel_values(it)[index] : std::nanf("");
  }

  [[nodiscard]] std::span<const troupe_node_pose> nodes() const {
    return {troupe_pose_nodes(it), troupe_pose_node_count(it)};
  }
  [[nodiscard]] std::span<const troupe_morph_pose> morphs() const {
    return {troupe_pose_morphs(it), troupe_pose_morph_count(it)};
  }

  /// Writes the lists as a host would.
  void write_onto(AvatarPose& pose) const {
    for (const auto& [node, moves, place, turn, scale] : nodes()) {
      if ((moves & TROUPE_MOVES_TRANSLATION) != 0)
        pose.nodes[node].translation = {place[0], place[1], place[2]};
      if ((moves & TROUPE_MOVES_ROTATION) != 0) pose.nodes[node].rotation = load_rotation(std::data(turn));
      if ((moves & TROUPE_MOVES_SCALE) != 0) pose.nodes[node].scale = {scale[0], scale[1], scale[2]};
    }
    for (const troupe_morph_pose& morph : morphs()) pose.shapes[morph.node][morph.morph] = morph.weight;
  }

  void expect_the_librarys_poses(const std::string& bytes) {
    Report ignored;
    const Gltf file = must(Gltf::open(bytes, {}, ignored));
    const Character character = must(stock::bake(rig(file.avatar()).sheet, file.avatar()));
    Performer performer(character, {.seed = 5});
    const Poser poser(file.avatar(), character.body());
    Frame frame;
    AvatarPose expected;
    AvatarPose hosts;
    poser.pose({}, hosts);

    cast(rigged(bytes), 1);
    performer.advance({}, frame);
    performer.look(GazeAngles{30, 10});
    troupe_performer_look(it, 30, 10);
    for (int ms = 0; ms < 6000; ms += 50) {
      performer.advance(milliseconds(ms), frame);
      poser.pose(frame.channels(), expected);
      pose_at(ms);
      write_onto(hosts);
      ASSERT_TRUE(hosts.nodes == expected.nodes && hosts.shapes == expected.shapes) << ms << " ms";
    }
  }

  Owned<troupe_performer> owner{nullptr, troupe_performer_free};
  troupe_performer* it = nullptr;
};

TEST_F(CCharacter, ReadsAnAvatarWithNoBuffers) {
  const auto read = avatar(bust);
  EXPECT_STREQ(troupe_avatar_node_name(read.get(), 2), "Hat");
  EXPECT_STREQ(troupe_avatar_morph_name(read.get(), 1, 2), "grin");
  EXPECT_STREQ(troupe_avatar_material_name(read.get(), 0), "Skin");
  EXPECT_EQ(troupe_avatar_morph_name(read.get(), 3, 0), nullptr);
  EXPECT_EQ(troupe_avatar_bone(read.get(), "head"), 0);
  EXPECT_EQ(troupe_avatar_bone(read.get(), "hips"), -1);
}

TEST_F(CCharacter, SaysWhatIsWrongWithAnAvatar) {
  EXPECT_EQ(avatar("hello"), nullptr);
  EXPECT_THAT(said(), HasSubstr("this is no avatar"));
  EXPECT_EQ(avatar(R"({"asset": {"version": "2.0"}, "nodes": [{"name": "Loop", "children": [0]}]})"),
            nullptr);
  EXPECT_THAT(said(), HasSubstr(R"(node 0 "Loop": error: it is its own ancestor)"));
  EXPECT_EQ(avatar(stock::head_glb().substr(0, 100)), nullptr);
  EXPECT_THAT(said(), HasSubstr("cut short"));
  EXPECT_NE(rigged(R"({"asset": {"version": "2.0"}, "nodes": [{}]})"), nullptr);
  EXPECT_THAT(said(), HasSubstr("warning: the avatar has nothing that moves its mouth"));
}

TEST_F(CCharacter, AHostThatWritesTheListsShowsTheLibrarysPose) {
  expect_the_librarys_poses(std::string(stock::head_glb()));
  expect_the_librarys_poses(read_bytes("examples/world/avatars/Ada.glb"));
}

TEST_F(CCharacter, AndSoForOthersAvatars) {
  CORPUS_OR_SKIP(folder, "face/data/avatars");
  for (const char* name : {"brunette-t.glb", "Godette_vrm_v4.vrm", "cool_loops.vrm", "RobotExpressive.glb"}) {
    SCOPED_TRACE(name);
    expect_the_librarys_poses(read_bytes(folder / name));
  }
}

TEST_F(CCharacter, WithNoLoopTheBodyIsLeftToTheHost) {
  const std::string ada = read_bytes("examples/world/avatars/Ada.glb");
  cast(rigged(ada, "walk"));
  pose_at(300);
  EXPECT_GT(nodes().size(), 8);
  cast(rigged(ada, "none"));
  pose_at(300);
  EXPECT_EQ(nodes().size(), 0);
  EXPECT_EQ(rigged(ada, "jig"), nullptr);
  EXPECT_THAT(said(), HasSubstr("choose from idle, talk, walk"));
}

TEST_F(CCharacter, AnEmoteIsListedUntilItIsBackAtRest) {
  const auto character = rigged(bust);
  cast(character);
  EXPECT_TRUE(troupe_performer_emote(it, "happy", TROUPE_EMOTE_ON, 0.5, -1, nullptr));
  pose_at(9000);
  ASSERT_EQ(morphs().size(), 1);
  EXPECT_THAT(morphs()[0], testing::FieldsAre(1, 2, 0.25));
  ASSERT_EQ(troupe_pose_material_count(it), 1);
  EXPECT_THAT(troupe_pose_materials(it)->colour, ElementsAre(1, 0.5, 0.5, 1));
  std::map<std::string, float> weights;
  for (std::uint32_t i = 0; i < troupe_pose_expression_count(it); ++i)
    weights[troupe_character_expression_name(character.get(), i)] = troupe_pose_expressions(it)[i];
  EXPECT_EQ(weights, (std::map<std::string, float>{{"aa", 0}, {"blink", 0}, {"happy", 0.5}}));

  troupe_performer_relax(it);
  pose_at(12'000);
  ASSERT_EQ(morphs().size(), 1);
  EXPECT_EQ(morphs()[0].weight, 0);
  pose_at(12'100);
  EXPECT_EQ(morphs().size() + troupe_pose_material_count(it), 0);
}

TEST_F(CCharacter, AnEmoteHoldsForAsLongAsItIsAsked) {
  cast(rigged(bust));
  EXPECT_TRUE(troupe_performer_emote(it, "happy", TROUPE_EMOTE_ROUND_TRIP, 1, 5'000'000, nullptr));
  EXPECT_EQ(value_at(4900, "expression.happy"), 1);
  EXPECT_EQ(value_at(7000, "expression.happy"), 0);
  EXPECT_FALSE(troupe_performer_emote(it, "hapy", TROUPE_EMOTE_ON, 1, -1, messages.get()));
  EXPECT_THAT(said(), HasSubstr("happy"));
  EXPECT_FALSE(troupe_performer_emote(it, "happy", 4, 1, -1, nullptr));
}

TEST_F(CCharacter, BlinksAndShowsAViseme) {
  cast(rigged(bust));
  troupe_performer_blink(it);
  EXPECT_TRUE(troupe_performer_show_viseme(it, "aa", 1, nullptr));
  EXPECT_GT(value_at(90, "expression.blink"), 0.9);
  EXPECT_GT(value_at(2000, "expression.aa"), 0.5);
  EXPECT_TRUE(troupe_performer_show_viseme(it, nullptr, 1, nullptr));
  EXPECT_EQ(value_at(3000, "expression.aa"), 0);
}

TEST_F(CCharacter, LooksAtAPointInTheFilesSpace) {
  const auto turn_towards = [&](std::string_view file, float x, float z) {
    cast(rigged(file));
    troupe_performer_look_at(it, x, 0, z);
    return value_at(2000, "bone.head.rotation.y");
  };
  const std::string_view facing_back = R"({"asset": {"version": "2.0"}, "nodes": [{}],
    "extensions": {"VRM": {"humanoid": {"humanBones": [{"bone": "head", "node": 0}]}}}})";
  const float left = turn_towards(bust, 50, 50);
  EXPECT_GT(left, 0.1);
  EXPECT_NEAR(turn_towards(facing_back, -50, -50), left, 0.01);
  troupe_performer_look_ahead(it);
  EXPECT_NEAR(value_at(5000, "bone.head.rotation.y"), 0, 0.01);
}

TEST_F(CCharacter, SpeaksQueuedFramesOnTimeAndThenShutsItsMouth) {
  cast(rigged(bust));
  speak(aah(50), 1000);
  EXPECT_EQ(value_at(1000, "expression.aa"), 0);
  EXPECT_GT(value_at(1010, "expression.aa"), 0.5);
  EXPECT_GT(value_at(1490, "expression.aa"), 0.5);
  EXPECT_EQ(value_at(1900, "expression.aa"), 0);
}

TEST_F(CCharacter, IsInterruptedAndSpeaksAgain) {
  cast(rigged(bust));
  speak(aah(500), 0);
  EXPECT_GT(value_at(500, "expression.aa"), 0.5);
  troupe_performer_hush(it);
  EXPECT_EQ(value_at(570, "expression.aa"), 0);
  speak(aah(500), 400);
  EXPECT_GT(value_at(600, "expression.aa"), 0.5);
  speak({troupe_mouth{}}, 700);
  EXPECT_EQ(value_at(720, "expression.aa"), 0);
}

TEST_F(CCharacter, TheFrameRateChangesNeitherChannelsNorEvents) {
  const auto perform = [&](int step_ms) {
    cast(rigged(bust), 1);
    play_trick();
    std::vector<troupe_mouth> frames = aah(100);
    frames[31].emphasis = 1;
    speak(frames, 3);
    std::vector<std::string> events;
    for (int ms = step_ms; ms <= 900; ms += step_ms) {
      pose_at(ms);
      for (std::uint32_t i = 0; i < troupe_event_count(it); ++i)
        events.emplace_back(troupe_event_name(it, i));
    }
    return std::pair(
        events, std::vector(troupe_channel_values(it), troupe_channel_values(it) + troupe_channel_count(it)));
  };
  EXPECT_EQ(perform(900), perform(9));
  EXPECT_THAT(perform(900).first, ElementsAre("buzz", "up", "high"));
}

TEST_F(CCharacter, OneWithVisemesOfItsOwnFollowsLoudness) {
  cast(from_sheet(
      R"({"character": 1, "name": "beak", "visemes": [{"name": "gape", "components": [{"shape": "beak"}]}]})"));
  speak(aah(50), 0);
  EXPECT_GT(value_at(400, "shape.beak"), 0.5);
  EXPECT_EQ(value_at(1500, "shape.beak"), 0);
  EXPECT_FALSE(troupe_pose_update(it, messages.get()));
  EXPECT_THAT(said(), HasSubstr("no avatar"));
}

TEST_F(CCharacter, ASheetMovesAnAvatar) {
  const auto character = from_sheet(R"({"character": 1, "name": "mine", "idle": "sway.troupe",
    "emotes": [{"name": "beam", "components": [{"shape": "grin", "max": 0.75}]}]})",
                                    avatar(bust).get());
  EXPECT_THAT(said(), HasSubstr(R"(its loop "sway.troupe" is not built in)"));
  EXPECT_STREQ(troupe_character_emote_name(character.get(), 0), "beam");
  EXPECT_EQ(troupe_character_viseme_name(character.get(), 0), nullptr);
  cast(character);
  EXPECT_TRUE(troupe_performer_emote(it, "beam", TROUPE_EMOTE_TOGGLE, 1, -1, nullptr));
  pose_at(1000);
  ASSERT_EQ(morphs().size(), 1);
  EXPECT_THAT(morphs()[0], testing::FieldsAre(1, 2, 0.75));
}

TEST_F(CCharacter, EachBuiltInOneSpeaks) {
  for (const char* name : {"vector", "head", "puppet"}) {
    cast({troupe_character_stock(name, messages.get()), troupe_character_free});
    speak(aah(50), 0);
    EXPECT_EQ(value_at(200, "viseme.aa"), 1) << name;
  }
  EXPECT_EQ(troupe_character_stock("nobody", messages.get()), nullptr);
  EXPECT_THAT(said(), HasSubstr("choose from vector, head, puppet"));
}

TEST_F(CCharacter, AClipMayMoveAnyNodeAndBeFelt) {
  cast(rigged(bust));
  EXPECT_TRUE(troupe_haptic_use(it, "gamepad", 1, nullptr));
  pose_at(0);
  play_trick();
  pose_at(250);
  ASSERT_EQ(nodes().size(), 1);
  EXPECT_EQ(nodes()[0].moves, TROUPE_MOVES_TRANSLATION);
  EXPECT_THAT(nodes()[0].translation, ElementsAre(0, 2.5, 0));
  EXPECT_EQ(troupe_haptic_motor_count(it), 2);
  const auto felt = [&] {
    return troupe_haptic_level(it, 0) + troupe_haptic_level(it, 1) + troupe_haptic_level(it, 2);
  };
  EXPECT_GT(felt(), 0.2);
  pose_at(600);
  EXPECT_EQ(felt(), 0);
  EXPECT_FALSE(troupe_haptic_use(it, "gong", 1, messages.get()));
  EXPECT_THAT(said(), HasSubstr("gamepad"));
}

TEST_F(CCharacter, ACrowdSharesAClipsKeys) {
  const std::string text = read_bytes("assets/loops/talk.troupe");
  const Owned<troupe_score> score{troupe_score_read(text.data(), text.size(), nullptr), troupe_score_free};
  const Owned<troupe_clip> clip{troupe_clip_bake(score.get(), nullptr, nullptr, nullptr), troupe_clip_free};
  const auto character = rigged(read_bytes("examples/world/avatars/Ada.glb"));
  const auto cost_of_playing = [&] {
    cast(character);
    const std::size_t before = heap_bytes();
    EXPECT_TRUE(troupe_performer_play(it, 0, clip.get(), 0, 0, nullptr));
    return heap_bytes() - before;
  };
  const std::size_t first = cost_of_playing();
  EXPECT_LT(cost_of_playing() * 4, first);

  cast(rigged(bust));
  EXPECT_TRUE(troupe_performer_play(it, 0, clip.get(), 0, 0, messages.get()));
  EXPECT_THAT(said(), HasSubstr("warning"));
}

TEST_F(CCharacter, ASteadyTickDoesNotAllocate) {
  cast(rigged(read_bytes("examples/world/avatars/Ada.glb")), 1);
  const std::vector<troupe_mouth> frames = aah(2);
  const auto run = [&](std::int64_t from_us) {
    for (std::int64_t now_us = from_us; now_us < from_us + 20'000'000; now_us += 20'000) {
      troupe_performer_speak(it, frames.data(), frames.size(), now_us + 60'000, nullptr);
      troupe_performer_advance(it, now_us, messages.get());
      troupe_pose_update(it, messages.get());
    }
  };
  run(0);
  const std::size_t before = allocation_count();
  run(20'000'000);
  EXPECT_EQ(allocation_count(), before);
}

TEST_F(CCharacter, WildNumbersLeaveThePoseFinite) {
  for (const float wild : {std::nanf(""), INFINITY, -3e38F}) {
    for (const std::int64_t us : {INT64_MIN, std::int64_t{-1}, INT64_MAX}) {
      cast({troupe_character_stock("head", nullptr), troupe_character_free}, 1);
      troupe_mouth mouth{us, {wild, wild, wild}, wild, wild, UINT32_MAX, -9, 0};
      EXPECT_TRUE(troupe_performer_speak(it, &mouth, 1, us, nullptr));
      troupe_performer_emote(it, "happy", TROUPE_EMOTE_ROUND_TRIP, wild, us, nullptr);
      troupe_performer_show_viseme(it, "aa", wild, nullptr);
      troupe_performer_look(it, wild, wild);
      troupe_performer_look_at(it, wild, wild, wild);
      troupe_haptic_use(it, "lra", wild, nullptr);
      for (const std::int64_t now_us : {std::int64_t{50'000}, us, us}) {
        EXPECT_TRUE(troupe_performer_advance(it, now_us, nullptr));
        for (const float value : std::span(troupe_channel_values(it), troupe_channel_count(it)))
          ASSERT_TRUE(std::isfinite(value));
      }
    }
  }
}

}  // namespace
}  // namespace troupe::test
