#include "devices/vector/stock.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/files.hpp"
#include "devices/vector/casting.hpp"
#include "devices/vector/sdk/latest_call.hpp"
#include "devices/vector/sdk/motor_driver.hpp"
#include "devices/vector/sdk/sound_stream.hpp"

namespace troupe::devices::vector {
namespace {

constexpr Time positioning = 300_ms;
constexpr Time settling_timeout = 1000_ms;
constexpr Time stopping_timeout = 300_ms;

/// A picture that was shown for no set time would stay after we had gone, in place of the robot's own eyes.
constexpr Time face_duration = 1000_ms;

class StockVector final : public Device {
 public:
  StockVector(std::unique_ptr<Session> session, const Programme& programme)
      : session_(std::move(session)), course_(programme), screen_(programme.screen, programme.sprites) {
    const std::scoped_lock lock(*session_);
    if (programme.sound != nullptr) sound_.emplace(*session_, *programme.sound);
  }

  ~StockVector() override { std::ignore = release(); }

  Result<void> release() override {
    if (std::exchange(is_released_, true)) return {};
    halt();
    return session_->close();
  }

  Result<void> get_ready() override {
    const std::scoped_lock lock(*session_);
    send(course_.take_position(positioning));
    session_->wait_for(positioning + settling_timeout, [&] { return is_idle(); });
    return session_->check();
  }

  [[nodiscard]] Time period() const override { return robot::tick; }

  Result<void> show(const Moment& moment) override {
    const std::scoped_lock lock(*session_);
    if (auto alive = session_->check(); !alive) return alive;
    send(course_.at(moment));
    if (auto sent = sound_ ? sound_->advance(moment.time) : Result<void>(); !sent) return sent;
    send_face(moment);
    return {};
  }

  Result<void> finish(const std::function<bool()>& is_stopped, Report& report) override {
    if (auto played = sound_ ? sound_->play_out(is_stopped) : Result<void>(); !played) return played;
    for (Time waited; waited < settling_timeout && !is_stopped(); waited += robot::tick) {
      const std::scoped_lock lock(*session_);
      if (session_->wait_for(robot::tick, [&] { return is_idle(); })) break;
    }
    const std::scoped_lock lock(*session_);
    tell_of_shortfalls(report);
    return session_->check();
  }

 private:
  void send(const Commands& commands) {
    if (commands.wheels) drive(*commands.wheels);
    if (commands.head) head_.start(*commands.head);
    if (commands.lift) lift_.start(*commands.lift);
  }

  void drive(WheelSpeeds speeds) {
    if (std::exchange(speeds_, speeds) != speeds)
      wheels_.send(sdk::drive_wheels(speeds.left_mm_per_s, speeds.right_mm_per_s));
  }

  void send_face(const Moment& moment) {
    moment.performer.screen(moment.frame, content_);
    face_.send(sdk::display_face(screen_.draw(content_), face_duration));
    ++faces_;
    has_lights_ = has_lights_ || pose_of(moment.frame).lights != robot::Pose().lights;
  }

  [[nodiscard]] bool is_idle() const {
    return head_.is_idle() && lift_.is_idle() && wheels_.is_idle() && face_.is_idle();
  }

  /// Calls may overtake one another, so those on their way must land before the session stops the motors.
  void halt() {
    const std::scoped_lock lock(*session_);
    face_.forget_waiting();
    drive({});
    head_.halt();
    lift_.halt();
    if (sound_) sound_->cancel();
    session_->wait_for(stopping_timeout, [&] { return is_idle(); });
  }

  void tell_of_shortfalls(Report& report) const {
    if (face_.dropped() * 20 > faces_) {
      report.warn({}, fmt::format("{} of {} pictures were late, and were dropped", face_.dropped(), faces_),
                  "a better Wi-Fi signal may help");
    }
    if (const std::int64_t refused = head_.refused() + lift_.refused(); refused > 0)
      report.warn({}, fmt::format("the robot kept its head or lift locked for {} of the moves", refused));
    if (sound_) sound_->tell_of_drops(report);
    if (course_.was_slowed()) {
      report.warn({}, fmt::format("a tread cannot pass {} mm/s, so the robot went less far than the clip",
                                  robot::max_speed_mm_per_s));
    }
    if (has_lights_) report.note({}, "the SDK cannot set the backpack lights, so they were left out");
  }

  std::unique_ptr<Session> session_;
  MotorDriver head_{*session_, Motor::head};
  MotorDriver lift_{*session_, Motor::lift};
  LatestCall wheels_{*session_};
  LatestCall face_{*session_};
  std::optional<SoundStream> sound_;
  Course course_;
  WheelSpeeds speeds_;
  robot::Screen screen_;
  robot::ScreenContent content_;
  std::int64_t faces_ = 0;
  bool has_lights_ = false;
  bool is_released_ = false;
};

Result<std::unique_ptr<Device>> open_stock(const std::string& which, const Programme& programme,
                                           Report& /*report*/) {
  return require_grpc()
      .and_then([&] { return choose_robot(which); })
      .and_then([](const RobotSettings& robot) { return Session::open(robot); })
      .map([&](std::unique_ptr<Session>&& session) { return open_stock(std::move(session), programme); });
}

std::vector<Listing> list_stock(Report& report) {
  return list_robots(stock_kind.name, require_grpc() ? "over its SDK" : "but this build lacks gRPC", report);
}

}  // namespace

const Kind stock_kind{"vector", list_stock, open_stock, understudy, plays_as_cast};

std::unique_ptr<Device> open_stock(std::unique_ptr<Session> session, const Programme& programme) {
  return std::make_unique<StockVector>(std::move(session), programme);
}

std::vector<Listing> list_robots(std::string_view kind, std::string_view remark, Report& report) {
  const Result<std::vector<RobotSettings>> robots = read_robots();
  std::vector<Listing> listings;
  if (!robots) {
    // Both kinds read the one file.
    if (kind == stock_kind.name) warn_of(report, robots.error(), "no robot is listed");
    return listings;
  }
  for (const RobotSettings& robot : *robots) {
    listings.push_back({fmt::format("{}:{}", kind, robot.serial),
                        fmt::format("{} at {}, {}", robot.name.empty() ? "A robot" : robot.name,
                                    robot.host.empty() ? "no address" : robot.host, remark)});
  }
  return listings;
}

}  // namespace troupe::devices::vector
