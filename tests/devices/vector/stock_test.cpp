#include "devices/vector/stock.hpp"

#include <gmock/gmock.h>

#include <numbers>

#include "devices/follow.hpp"
#include "disk/files.hpp"
#include "home.hpp"
#include "robot_firmware.hpp"
#include "staging.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::test {
namespace {

using namespace devices::vector;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Traffic {
  std::atomic<std::int64_t> messages = 0;
  std::atomic<std::int64_t> open_calls = 0;
};

/// The real connection, counted, so that simulated time can stand still until all that was sent has arrived.
class CountedConnection : public Connection {
 public:
  CountedConnection(const Login& login, Traffic& traffic) : real_(must(connect(login))), traffic_(traffic) {}

  CallId start(Call call) override {
    ++traffic_.messages;
    ++traffic_.open_calls;
    call.on_end = [&traffic = traffic_, on_end = call.on_end](const Ending& ending) {
      on_end(ending);
      --traffic.open_calls;
    };
    return real_->start(std::move(call));
  }

  void write(CallId call, std::string message, bool is_last) override {
    ++traffic_.messages;
    real_->write(call, std::move(message), is_last);
  }

  void after(Time delay, std::function<void()> action) override {
    ++traffic_.open_calls;
    real_->after(delay, [&traffic = traffic_, action] {
      action();
      --traffic.open_calls;
    });
  }

 private:
  std::unique_ptr<Connection> real_;
  Traffic& traffic_;
};

/// The test robot on a simulated clock.
class Simulation {
 public:
  struct Sighting {
    Time time;
    double head_deg;
    double lift_mm;
    double left_mm;
    double right_mm;
    Time sound_in_hand;
  };

  explicit Simulation(const RobotSdk::Quirks& quirks = {}) : robot_(quirks, clock.reader()) {
    home_.set_up(robot_.port());
    clock.before_waiting = [this] { settle(); };
    clock.after_waiting = [this] {
      if (clock.now() >= stall_at) clock.spend(std::exchange(stall, {}));
      settle();
      look(clock.now());
    };
  }

  RobotState play(const devices::Programme& programme) {
    const Login login = must(choose_robot("").and_then(login_for));
    auto session = must(Session::open(login, std::make_unique<CountedConnection>(login, traffic_)));
    const std::unique_ptr<devices::Device> device = open_stock(std::move(session), programme);
    must(device->get_ready());
    must(devices::follow(*device, programme, clock, {}, report));
    must(device->release());
    RobotState state = robot_.state();
    EXPECT_THAT(state.faults, IsEmpty());
    EXPECT_FALSE(state.is_moving);
    return state;
  }

  SimulatedClock clock{opening_time, robot::tick};
  Time stall_at;
  Time stall;
  Report report;
  std::vector<Sighting> seen;

 private:
  void settle() const {
    robot_.wait_until([&](const RobotState& state) {
      // In this order, since a call that ends may first send another message.
      return state.waiting_calls == traffic_.open_calls && state.messages == traffic_.messages;
    });
  }

  void look(Time now) {
    robot_.wait_until([&](const RobotState& state) {
      const Time sound =
          state.sound_start ? *state.sound_start - now + 1000_ms * std::ssize(state.sound) / 16'000 : Time{};
      seen.push_back({now, state.head_deg, state.lift_mm, state.left_mm, state.right_mm, sound});
      return true;
    });
  }

  Home home_;
  Traffic traffic_;
  RobotSdk robot_;
};

std::string rgb565_of(const Image& image) {
  std::string bytes;
  for (const Rgba& pixel : image.pixels) {
    bytes += static_cast<char>((pixel.r & 0xF8) | pixel.g >> 5);
    bytes += static_cast<char>((pixel.g << 3 & 0xE0) | pixel.b >> 3);
  }
  return bytes;
}

/// The furthest that the robot strayed from the programme, at any tick.
struct Errors {
  double head_deg = 0;
  double lift_mm = 0;
  double tread_mm = 0;
};

void expect_in_step(const Score& score, Errors& worst) {
  SCOPED_TRACE(score.timelines[0].name);
  Staging staging(score);
  devices::Programme& programme = staging.programme;
  programme.length = std::min(programme.length, 40'000_ms);
  if (!programme.body.find("head.angle")) return;
  Simulation simulation;
  const RobotState state = simulation.play(programme);
  EXPECT_EQ(state.locked_moves, 0);

  const auto pass = programme.begin();
  robot::Screen screen;
  robot::ScreenContent content;
  Errors errors;
  robot::FloorPose asked;
  robot::FloorPose possible;  // An arc can ask more of the outer tread than it has.
  Time last;
  std::size_t shown = 0;
  for (const Simulation::Sighting& seen : simulation.seen) {
    if (seen.time > programme.length) break;
    const devices::Moment moment = pass->at(seen.time);
    const robot::Pose pose = pose_of(moment.frame);
    const double reach = 220 * (seen.time - std::exchange(last, seen.time)).seconds();
    const double left = pose.floor.left_tread_mm - asked.left_tread_mm;
    const double right = pose.floor.right_tread_mm - asked.right_tread_mm;
    const double furthest = std::max(std::abs(left), std::abs(right));
    const double share = furthest > reach ? reach / furthest : 1;
    possible.left_tread_mm += left * share;
    possible.right_tread_mm += right * share;
    asked = pose.floor;
    errors = {std::max(errors.head_deg, std::abs(seen.head_deg - pose.head_deg)),
              std::max(errors.lift_mm, std::abs(seen.lift_mm - pose.lift_mm)),
              std::max({errors.tread_mm, std::abs(seen.left_mm - possible.left_tread_mm),
                        std::abs(seen.right_mm - possible.right_tread_mm)})};
    moment.performer.screen(moment.frame, content);
    ASSERT_LT(shown, state.pictures.size());
    ASSERT_EQ(state.pictures[shown].time, seen.time);
    ASSERT_TRUE(state.pictures[shown++].bytes == rgb565_of(screen.draw(content))) << seen.time;
  }
  EXPECT_GT(std::int64_t(shown), programme.length / robot::tick);
  EXPECT_LE(errors.head_deg, 1.01);
  EXPECT_LE(errors.lift_mm, 1.2);  // One degree of its arms.
  EXPECT_LE(errors.tread_mm, 0.5);
  worst = {std::max(worst.head_deg, errors.head_deg), std::max(worst.lift_mm, errors.lift_mm),
           std::max(worst.tread_mm, errors.tread_mm)};
}

void expect_files_in_step(const std::filesystem::path& folder, std::string_view extension, int stride) {
  Errors worst;
  Report ignored;
  int count = 0;
  for (const auto& file : must(list_files(folder, ignored))) {
    if (file.extension() != extension || count++ % stride != 0) continue;
    const auto read = read_score(read_bytes(file), ignored);
    if (read) expect_in_step(read->score, worst);
  }
  EXPECT_GT(worst.head_deg, 0);
  fmt::print("{} files: head within {:.2f} degrees, lift {:.2f} mm, treads {:.2f} mm\n",
             (count + stride - 1) / stride, worst.head_deg, worst.lift_mm, worst.tread_mm);
}

TEST(StockVector, RealClipsArriveOnTheirTicks) {
  CORPUS_OR_SKIP(clips, "robot/data/animations");
  expect_files_in_step(clips, ".json", std::getenv("TROUPE_EVERY_CLIP") != nullptr ? 1 : 16);
}

TEST(StockVector, OurExamplesArriveOnTheirTicks) {
  expect_files_in_step("examples", ".troupe", 2);
}

Score nod_and_drive() {
  Score score = score_of({Moves{Motor::head, {{99_ms, 198_ms, 20}, {297_ms, 132_ms, -10}}},
                          Moves{Motor::lift, {{330_ms, 264_ms, 80}}},
                          Drives{{{.time = 66_ms, .duration = 330_ms, .speed = 50},
                                  {660_ms, 330_ms, Drive::Path::arc, 100, 46}}}});
  score.timelines[0].profile = Profile::firmware;
  return score;
}

MATCHER_P3(IsMove, time, target, duration_s, "") {
  return arg.time == time && std::abs(arg.target - target) < 1e-4 &&
         std::abs(arg.duration_s - duration_s) < 1e-6;
}

MATCHER_P3(IsDrive, time, left, right, "") {
  return arg.time == time && std::abs(arg.left - left) < 0.01 && std::abs(arg.right - right) < 0.01;
}

TEST(StockVector, EachKeyBecomesOneCommandAtItsTime) {
  const RobotState state = Simulation().play(Staging(nod_and_drive()).programme);
  EXPECT_THAT(state.head_moves, ElementsAre(IsMove(opening_time, 0, 0.3), IsMove(99_ms, 20 * degree, 0.198),
                                            IsMove(297_ms, -10 * degree, 0.132)));
  EXPECT_THAT(state.lift_moves, ElementsAre(IsMove(opening_time, 32, 0.3), IsMove(330_ms, 80, 0.264)));
  EXPECT_THAT(state.drives, ElementsAre(IsDrive(66_ms, 50, 50), IsDrive(396_ms, 0, 0),
                                        IsDrive(660_ms, 50, 150), IsDrive(990_ms, 0, 0)));
  EXPECT_THAT(state.story, ElementsAre("granted", "stopped", "released"));
}

TEST(StockVector, AnArcThatIsTooFastKeepsItsRadius) {
  Score score = score_of({Drives{{{0_ms, 330_ms, Drive::Path::arc, 200, 46}}}});
  score.timelines[0].profile = Profile::firmware;
  Simulation simulation;
  EXPECT_THAT(simulation.play(Staging(score).programme).drives,
              ElementsAre(IsDrive(0_ms, 220.0 / 3, 220), IsDrive(330_ms, 0, 0)));
  EXPECT_THAT(text_of(simulation.report), HasSubstr("cannot pass 220 mm/s"));
}

TEST(StockVector, RepliesThatComeLateAndToTheWrongCallDoNoHarm) {
  Moves shaking{Motor::head};
  for (int i = 0; i < 12; ++i) shaking.items.push_back({66_ms * i, 66_ms, i % 2 == 0 ? 20.0 : -10.0});
  Simulation simulation({.reply_delay = 90_ms});
  const RobotState state = simulation.play(Staging(score_of({shaking})).programme);
  ASSERT_EQ(state.head_moves.size(), 13);
  for (int i = 0; i < 12; ++i) EXPECT_EQ(state.head_moves[i + 1].time, 66_ms * i);
  EXPECT_NEAR(state.head_deg, -10, 0.01);
}

TEST(StockVector, AMoveIsTriedAgainWhileItsTrackIsLocked) {
  Simulation simulation({.locked_moves = 2});
  const RobotState state = simulation.play(Staging(nod_and_drive()).programme);
  EXPECT_EQ(state.head_moves.size() + state.lift_moves.size(), 5);
  EXPECT_EQ(text_of(simulation.report), "");

  Simulation jammed({.locked_moves = 1000});
  jammed.play(Staging(nod_and_drive()).programme);
  EXPECT_THAT(text_of(jammed.report), HasSubstr("locked for 5 of the moves"));
}

TEST(StockVector, AfterAStallItCatchesUpAndQueuesNothing) {
  Staging staging(nod_and_drive());
  Simulation simulation;
  simulation.stall_at = 264_ms;
  simulation.stall = 363_ms;
  const RobotState state = simulation.play(staging.programme);
  EXPECT_NEAR(state.head_deg, -10, 0.01);
  EXPECT_NEAR(state.lift_mm, 80, 0.01);
  EXPECT_EQ(state.pictures[8].time, 627_ms);
  EXPECT_EQ(state.pictures[9].time, 660_ms);
}

Time onset_of(const RobotState& state) {
  const auto loud =
      std::find_if(state.sound.begin(), state.sound.end(), [](int sample) { return sample > 4000; });
  return state.sound_start.value() + 1000_ms * (loud - state.sound.begin()) / state.sound_rate_hz;
}

TEST(StockVector, SoundIsInStepAndNeitherOverrunsNorRunsDry) {
  Staging staging(score_of({Moves{Motor::head, {{0_ms, 8000_ms, 20}}}}));
  staging.add_sound(1500_ms, 8000_ms);
  Simulation simulation;
  const RobotState state = simulation.play(staging.programme);
  EXPECT_NEAR(onset_of(state).ms(), 1500, 2);
  EXPECT_NEAR(double(state.sound.size()) / state.sound_rate_hz, 8, 0.04);
  for (const Simulation::Sighting& seen : simulation.seen) {
    if (seen.time == Time{} || seen.time > 7500_ms) continue;
    ASSERT_GT(seen.sound_in_hand, 200_ms);
    ASSERT_LT(seen.sound_in_hand, 1000_ms);
  }
  EXPECT_THAT(state.story, ElementsAre("granted", "sound played", "stopped", "released"));
}

TEST(StockVector, ASoundShorterThanTheRobotsBufferStillPlays) {
  Staging staging(nod_and_drive());
  staging.add_sound(20_ms, 80_ms);
  EXPECT_NEAR(onset_of(Simulation().play(staging.programme)).ms(), 20, 2);
}

TEST(StockVector, AnInterruptionStopsEverythingAndThenReleases) {
  Staging staging(nod_and_drive());
  staging.add_sound(0_ms, 1000_ms);
  Simulation simulation;
  simulation.clock.stop = 363_ms;
  const RobotState state = simulation.play(staging.programme);
  EXPECT_THAT(state.story,
              testing::UnorderedElementsAre("granted", "sound cancelled", "stopped", "released"));
  EXPECT_EQ(state.story.back(), "released");
  EXPECT_THAT(state.drives.back(), IsDrive(363_ms, 0, 0));
}

TEST(StockVector, ALiveProgrammeIsFollowedWithNoSecondPass) {
  Staging staging(nod_and_drive());
  staging.programme.is_live = true;
  int passes = 0;
  staging.programme.begin = [&passes, begin = staging.programme.begin] {
    ++passes;
    return begin();
  };
  const RobotState state = Simulation().play(staging.programme);
  EXPECT_EQ(passes, 1);
  EXPECT_NEAR(state.head_deg, -10, 0.01);
  EXPECT_NEAR(state.lift_mm, 80, 0.01);
  EXPECT_NEAR(state.left_mm, 33, 0.5);
  EXPECT_NEAR(state.right_mm, 66, 0.5);
}

}  // namespace
}  // namespace troupe::test
