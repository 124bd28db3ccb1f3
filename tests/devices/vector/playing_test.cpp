#include "cli/cli.hpp"
#include "home.hpp"
#include "robot_web.hpp"
#include "support/running_program.hpp"
#include "troupe/robot/screen.hpp"

namespace troupe::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// `troupe play` on the test robot, in real time.
class PlayOnRobot : public Cli {
 protected:
  /// It would drive and nod, with sound, for longer than any test may take.
  std::string long_clip() const {
    file("tune.wav", read_bytes("examples/sounds/tune.wav"));
    return file("long.troupe",
                score_of({Moves{Motor::head, {{0_ms, 900'000_ms, 40}}},
                          Drives{{{.duration = 900'000_ms, .speed = 40}}}, Media{"tune.wav"}}));
  }

  std::string refusal(const std::string& device = "vector") const {
    std::string message = messages({"play", long_clip(), "--on", device}, 1);
    EXPECT_THAT(message, Not(HasSubstr(robot_token)));
    return message;
  }

  /// Returns once the wheels are turning.
  std::unique_ptr<RunningProgram> start_on(const RobotSdk& robot) const {
    home.set_up(robot.port());
    auto program = std::make_unique<RunningProgram>(
        std::vector<std::string>{TROUPE_PROGRAM, "play", long_clip(), "--on", "vector"});
    robot.wait_until([](const RobotState& state) { return !state.drives.empty() && state.sound_start; });
    return program;
  }

  static void expect_let_go(const RobotSdk& robot) {
    const RobotState state = robot.state();
    EXPECT_FALSE(state.is_moving);
    EXPECT_THAT(state.story, AllOf(Contains("stopped"), Contains("released")));
    EXPECT_THAT(state.faults, IsEmpty());
  }

  Home home;
};

TEST_F(PlayOnRobot, AClipPlaysToItsEndWhateverProxyIsSet) {
  const RobotSdk robot({});
  home.set_up(robot.port());
  for (const char* name : {"https_proxy", "http_proxy", "grpc_proxy"})
    home.set(name, fmt::format("http://127.0.0.1:{}", robot.port()).c_str());
  for (const char* name : {"no_proxy", "no_grpc_proxy"}) home.set(name, "");
  succeed({"play", file("nod.troupe", nods({"nod"})), "--on", "vector:Vector-A1B2"});
  EXPECT_NEAR(robot.state().head_deg, 20, 0.01);
  EXPECT_THAT(robot.state().pictures, Not(IsEmpty()));
  expect_let_go(robot);
  EXPECT_THAT(succeed({"devices"}), AllOf(HasSubstr("vector:00e20115"), HasSubstr("unlocked:00e20115")));
}

TEST_F(PlayOnRobot, NothingIsAddedToAPlainClip) {
  const RobotSdk robot({});
  home.set_up(robot.port());
  succeed({"play", file("still.troupe", score_of({Moves{Motor::head, {{0_ms, 990_ms, 20}}}})), "--on",
           "vector", "--no-noise"});
  const RobotState state = robot.state();
  EXPECT_TRUE(state.pictures.at(0).bytes == state.pictures.back().bytes);
}

TEST_F(PlayOnRobot, TheRobotPerformsWhateverCharacterIsNamed) {
  const std::string clip =
      file("smile.troupe", score_of({curve_of("emote.happy", {{0_ms, 0}, {330_ms, 1}})}));
  for (const char* character : {"--still", "--character=head"}) {
    const RobotSdk sdk({});
    home.set_up(sdk.port());
    succeed({"play", clip, "--on", "vector", character});
    const RobotState state = sdk.state();
    ASSERT_THAT(state.pictures, Not(IsEmpty()));
    const robot::ScreenContent resting;
    const std::vector<Rgba> plain = robot::Screen().draw(resting).pixels;
    const std::string& shown = state.pictures.back().bytes;
    int changed = 0;
    for (std::size_t i = 0; i < plain.size(); ++i) changed += int(plain[i].g > 64 && shown[2 * i] == 0);
    EXPECT_GT(changed, 200) << "its eyes do not smile";
  }
}

TEST_F(PlayOnRobot, TheRobotSpeaksWhatAMicrophoneHears) {
  run_program({"flite", "-voice", "kal16", "-t", "Father has a calm heart", "-o", path("line.wav")});
  run_program({"ffmpeg", "-i", path("line.wav"), "-af", "adelay=500,apad=pad_dur=40", "-ar", "48000", "-f",
               "f32le", path("in.raw")});
  const RobotSdk robot({});
  home.set_up(robot.port());
  home.set("SDL_AUDIODRIVER", "disk");
  home.set("SDL_DISKAUDIOFILEIN", path("in.raw").c_str());
  RunningProgram program(
      {TROUPE_PROGRAM, "play", "--mic", "--on", "vector", "--still", "--body=none", "--no-noise"});
  // Nothing but the voice can change its face.
  robot.wait_until([](const RobotState& state) {
    return !state.pictures.empty() && state.pictures.back().bytes != state.pictures.front().bytes;
  });
  EXPECT_EQ(program.end(SIGINT), 0) << program.errors();
  expect_let_go(robot);
}

TEST_F(PlayOnRobot, CtrlCStopsAndReleasesIt) {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGTSTP}) {
    const RobotSdk robot({});
    start_on(robot)->end(signal);
    expect_let_go(robot);
  }
}

TEST_F(PlayOnRobot, NothingMovesUntilEveryDeviceIsOpen) {
  const RobotSdk robot({});
  home.set_up(robot.port());
  EXPECT_THAT(messages({"play", long_clip(), "--on", "vector", "--on", "vmc:70000"}, 1),
              HasSubstr("no port"));
  EXPECT_THAT(robot.state().head_moves, IsEmpty());
  expect_let_go(robot);
}

TEST_F(PlayOnRobot, CtrlCBreaksOffTheWaitForControl) {
  const RobotSdk busy({.grants_control = false});
  home.set_up(busy.port());
  RunningProgram program({TROUPE_PROGRAM, "play", long_clip(), "--on", "vector"});
  busy.wait_until([](const RobotState& state) { return state.messages >= 2; });
  program.end(SIGINT);
  EXPECT_THAT(program.errors(), HasSubstr("interrupted before Vector-A1B2 had answered"));
}

TEST_F(PlayOnRobot, AnUnlockedRobotGetsThePerformanceThatWasAskedFor) {
  RobotWeb web;
  const auto uploaded = [&](const std::string& option) {
    succeed({"play", file("smile.troupe", score_of({curve_of("emote.happy", {{0_ms, 0}, {1980_ms, 1}})})),
             "--on", "unlocked:127.0.0.1:" + web.ports(), option});
    return web.state().files.at("assets/animations/troupe_preview_1.json");
  };
  const std::string usual = uploaded("--seed=0");
  EXPECT_TRUE(uploaded("--seed=1") != uploaded("--seed=2"));
  EXPECT_TRUE(uploaded("--still") != usual);
}

TEST_F(PlayOnRobot, AnUnlockedRobotKeepsSpritesColoursOnlyInTheFullProfile) {
  RobotWeb web;
  for (const char* profile : {"--profile=full", "--profile=firmware"})
    succeed(
        {"play", file("nod.troupe", nods({"nod"})), "--on", "unlocked:127.0.0.1:" + web.ports(), profile});
  EXPECT_THAT(web.state().played, ElementsAre(EndsWith("nod_preview 1 false"), EndsWith("nod_preview 1")));
}

TEST_F(PlayOnRobot, LostControlIsAnErrorThatStopsIt) {
  RobotSdk robot({});
  const auto program = start_on(robot);
  robot.take_back_control();
  EXPECT_EQ(program->end(0), 1);
  EXPECT_THAT(program->errors(), HasSubstr("Vector-A1B2 took back control"));
  expect_let_go(robot);
}

TEST_F(PlayOnRobot, AConnectionThatDropsOrGoesQuietIsAnError) {
  for (const auto fault : {&RobotSdk::switch_off, &RobotSdk::hang}) {
    RobotSdk robot({});
    const auto program = start_on(robot);
    (robot.*fault)();
    EXPECT_EQ(program->end(0), 1);
    EXPECT_THAT(program->errors(),
                AllOf(HasSubstr("was lost"), HasSubstr("Wi-Fi"), HasSubstr("may still be moving")));
  }
}

TEST_F(PlayOnRobot, AStopThatIsNotConfirmedIsAnError) {
  const RobotSdk deaf({.failing = "StopAllMotors"});
  home.set_up(deaf.port());
  EXPECT_THAT(messages({"play", file("nod.troupe", nods({"nod"})), "--on", "vector"}, 1),
              HasSubstr("Vector-A1B2 did not confirm that its motors stopped"));

  RobotSdk gone({});
  const auto program = start_on(gone);
  gone.hang();
  program->end(SIGINT);
  EXPECT_THAT(program->errors(), HasSubstr("may still be moving"));
}

TEST_F(PlayOnRobot, ASlowLinkLosesPicturesButQueuesNone) {
  const RobotSdk robot({.picture_delay = 200_ms});
  home.set_up(robot.port());
  const std::string clip = file("nod.troupe", score_of({Moves{Motor::head, {{0_ms, 990_ms, 20}}}}));
  EXPECT_THAT(messages({"play", clip, "--on", "vector"}), HasSubstr("were late, and were dropped"));
  EXPECT_LT(robot.state().pictures.size(), 15);
  expect_let_go(robot);
}

TEST_F(PlayOnRobot, AWrongLoginIsExplained) {
  const RobotSdk robot({});
  home.set_up(robot.port(), "guid = stale-token");
  EXPECT_THAT(refusal(),
              AllOf(HasSubstr("refused the token"), HasSubstr("guid"), Not(HasSubstr("stale-token"))));

  home.write("other.cert", make_identity(robot_name).certificate);
  for (const char* line : {"cert = other.cert", "name = Vector-Z9Y8"}) {
    home.set_up(robot.port(), line);
    EXPECT_THAT(refusal(), AllOf(HasSubstr("is not the one that was saved"), HasSubstr("sdk_config.ini")))
        << line;
  }
  EXPECT_THAT(robot.state().story, IsEmpty());
}

TEST_F(PlayOnRobot, AnAbsentRobotIsExplained) {
  RobotSdk robot({});
  home.set_up(robot.port());
  robot.hang();
  EXPECT_THAT(refusal(), AllOf(HasSubstr("Vector-A1B2 at 127.0.0.1"), HasSubstr("cannot be reached")));
  robot.switch_off();
  EXPECT_THAT(refusal(), HasSubstr("cannot be reached"));
  EXPECT_THAT(refusal(fmt::format("unlocked:{0},{0}", robot.port())), HasSubstr("only unlocked firmware"));
}

TEST_F(PlayOnRobot, ARobotThatWillNotPlayIsLetGo) {
  for (const auto& [quirks, message] : std::vector<std::pair<RobotSdk::Quirks, std::string>>{
           {{.plays_sound = false}, "would not play the sound"},
           {{.failing = "DisplayFaceImageRGB"}, "refused DisplayFaceImageRGB: trouble with ..."}}) {
    const RobotSdk robot(quirks);
    home.set_up(robot.port());
    EXPECT_THAT(refusal(), HasSubstr(message));
    expect_let_go(robot);
  }
}

TEST_F(PlayOnRobot, ARobotThatKeepsControlIsNeverMoved) {
  const RobotSdk old({.knows_protocol = false});
  home.set_up(old.port());
  EXPECT_THAT(refusal(), HasSubstr("update its firmware"));

  const RobotSdk busy({.grants_control = false});
  home.set_up(busy.port());
  EXPECT_THAT(refusal(), HasSubstr("did not hand over control"));
  EXPECT_THAT(busy.state().story, ElementsAre("released"));
}

TEST_F(PlayOnRobot, CtrlCAbortsAnUnlockedRobotsClipAndItsSound) {
  const RobotSdk robot({});
  RobotWeb web;
  home.set_up(robot.port());
  RunningProgram program({TROUPE_PROGRAM, "play", long_clip(), "--on", "unlocked:" + web.ports()});
  robot.wait_until([](const RobotState& state) { return state.sound_start.has_value(); });
  program.end(SIGINT);
  EXPECT_THAT(web.state().played, ElementsAre(HasSubstr("main_preview 1"), "abort")) << program.errors();
  expect_let_go(robot);
}

TEST_F(PlayOnRobot, AnUnlockedRobotThatWillNotAbortIsAnError) {
  const RobotSdk robot({});
  RobotWeb web;
  web.change([](RobotWeb::State& state) { state.knows_abort = false; });
  home.set_up(robot.port());
  RunningProgram program({TROUPE_PROGRAM, "play", long_clip(), "--on", "unlocked:" + web.ports()});
  robot.wait_until([](const RobotState& state) { return state.sound_start.has_value(); });
  program.end(SIGINT);
  EXPECT_THAT(program.errors(), AllOf(HasSubstr("AbortCurrentAnimation"), HasSubstr("may still be moving")));
  expect_let_go(robot);
}

}  // namespace
}  // namespace troupe::test
