#include "robot_firmware.hpp"

#include <google/protobuf/unknown_field_set.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace troupe::test {
namespace {

using google::protobuf::UnknownField;
using google::protobuf::UnknownFieldSet;

constexpr std::uint32_t cancelled = 0x0200'0000;
constexpr std::uint32_t tracks_locked = 0x0300'001F;
constexpr const char* control_method = "BehaviorControl";
constexpr const char* sound_method = "ExternalAudioStreamPlayback";

std::string number_field(int id, std::uint64_t value) {
  UnknownFieldSet fields;
  if (value != 0) fields.AddVarint(id, value);
  std::string bytes;
  fields.SerializeToString(&bytes);
  return bytes;
}

std::string message_field(int id, const std::string& message = {}) {
  UnknownFieldSet fields;
  fields.AddLengthDelimited(id, message);
  std::string bytes;
  fields.SerializeToString(&bytes);
  return bytes;
}

std::string status(int code) {
  return message_field(1, number_field(1, code));
}

double arm_angle(double height_mm) {
  return std::asin((std::clamp(height_mm, 32.0, 92.0) - 45) / 66);
}

}  // namespace

/// A field of another type than is asked for counts as absent, as it does for Protobuf.
class RobotFirmware::Fields {
 public:
  explicit Fields(const std::string& bytes) { fields_.ParseFromString(bytes); }

  [[nodiscard]] bool has(int id) const { return find(id, UnknownField::TYPE_LENGTH_DELIMITED) != nullptr; }
  [[nodiscard]] std::string bytes(int id) const {
    return has(id) ? find(id, UnknownField::TYPE_LENGTH_DELIMITED)->length_delimited() : "";
  }
  [[nodiscard]] std::uint64_t number(int id) const {
    const UnknownField* field = find(id, UnknownField::TYPE_VARINT);
    return field != nullptr ? field->varint() : 0;
  }
  [[nodiscard]] float real(int id) const {
    const UnknownField* field = find(id, UnknownField::TYPE_FIXED32);
    return field != nullptr ? std::bit_cast<float>(field->fixed32()) : 0;
  }

 private:
  [[nodiscard]] const UnknownField* find(int id, UnknownField::Type type) const {
    for (int i = 0; i < fields_.field_count(); ++i) {
      if (fields_.field(i).number() == id && fields_.field(i).type() == type) return &fields_.field(i);
    }
    return nullptr;
  }

  UnknownFieldSet fields_;
};

/// The head and the lift start away from any clip's first pose.
RobotFirmware::RobotFirmware(RobotSdk::Quirks quirks)
    : quirks_(std::move(quirks)),
      motors_{{{"SetHeadAngle", robot::Joint(30 * degree)}, {"SetLiftHeight", robot::Joint(arm_angle(70))}}} {
}

void RobotFirmware::run_until(Time now) {
  state_.left_mm += wheels_.left * (now - now_).seconds();
  state_.right_mm += wheels_.right * (now - now_).seconds();
  now_ = now;
  for (Motor& motor : motors_) {
    if (motor.tag != 0 && now >= motor.end) end_move(motor, 0);
    // A reply goes to every call of its method.
    for (; !motor.results.empty() && motor.results.front().first <= now; motor.results.pop_front())
      tell_all(motor.method, status(1) + message_field(2, number_field(1, motor.results.front().second)),
               true);
  }
  if (is_sound_complete_ && samples_played() >= std::ssize(state_.sound)) {
    is_sound_complete_ = false;
    state_.story.emplace_back("sound played");
    tell_all(sound_method, message_field(1), false);
  }
  state_.head_deg = motors_[0].joint.angle_at(now) / degree;
  state_.lift_mm = 45 + 66 * std::sin(motors_[1].joint.angle_at(now));
  state_.is_moving = wheels_.left != 0 || wheels_.right != 0 || motors_[0].tag != 0 || motors_[1].tag != 0;
  state_.waiting_calls =
      std::count_if(calls_.begin(), calls_.end(), [](Call* call) { return !call->is_over; });
}

void RobotFirmware::open(Call& call) {
  for (const char* method : {"DisplayFaceImageRGB", "DriveWheels"}) {
    const auto is_rival = [&](Call* other) { return other->method == method && !other->is_over; };
    if (call.method == method) expect(std::none_of(calls_.begin(), calls_.end(), is_rival), "one at a time");
  }
  calls_.insert(&call);
}

void RobotFirmware::close(Call& call) {
  calls_.erase(&call);
}

void RobotFirmware::receive(Call& call, const std::string& message) {
  ++state_.messages;
  const Fields request(message);
  if (call.method == control_method) return control(call, request);
  if (call.method == sound_method) return sound(call, request);
  for (Motor& motor : motors_) {
    if (call.method == motor.method) return move(call, motor, request);
  }
  call.is_over = true;
  answer(call, request);
}

void RobotFirmware::end_of_requests(Call& call) {
  if (call.method == control_method || call.method == sound_method) call.is_over = true;
}

void RobotFirmware::take_back_control() {
  is_controlled_ = false;
  state_.story.emplace_back("taken back");
  tell_all(control_method, message_field(2), false);
}

void RobotFirmware::answer(Call& call, const Fields& request) {
  if (call.method == "ProtocolVersion") {
    const bool is_known = quirks_.knows_protocol && request.number(1) == 5 && request.number(2) == 0;
    return call.replies.push_back(number_field(1, is_known ? 1 : 0) + number_field(2, 5));
  }
  if (call.method == "DriveWheels") {
    drive(request);
  } else if (call.method == "DisplayFaceImageRGB") {
    show(request);
  } else if (call.method == "CancelActionByIdTag") {
    expect(request.number(1) != 0, "a cancel names a tag");
    for (Motor& motor : motors_) {
      if (motor.tag == request.number(1)) end_move(motor, cancelled);
    }
  } else if (expect(call.method == "StopAllMotors", "there is no " + call.method)) {
    wheels_ = {};
    for (Motor& motor : motors_) motor.joint.halt(now_);
    state_.story.emplace_back("stopped");
  }
  call.replies.push_back(status(2));
}

void RobotFirmware::control(Call& call, const Fields& request) {
  if (request.has(1)) {
    is_controlled_ = false;
    state_.story.emplace_back("released");
    return;
  }
  call.replies.push_back(message_field(3));  // A keep-alive.
  if (!expect(Fields(request.bytes(2)).number(1) == 20, "the safe priority") || !quirks_.grants_control)
    return;
  is_controlled_ = true;
  state_.story.emplace_back("granted");
  call.replies.push_back(message_field(1));
}

void RobotFirmware::move(Call& call, Motor& motor, const Fields& request) {
  const std::uint64_t tag = request.number(5);
  if (!expect(tag >= 2'000'001 && tag <= 3'000'000, "a tag is in the SDK's range")) {
    call.refusal = "invalid id tag";
    call.is_over = true;
    return;
  }
  expect(used_tags_.insert(tag).second, "a tag is used once");
  if (motor.tag != 0 || !is_controlled_ || quirks_.locked_moves-- > 0) {
    ++state_.locked_moves;
    motor.results.emplace_back(now_ + quirks_.reply_delay, tracks_locked);
    return;
  }
  const bool is_head = &motor == motors_.data();
  const float target = request.real(1);
  expect(is_head ? target > -22.01 * degree && target < 45.01 * degree : target >= 32 && target <= 92,
         "a move's target is in range");
  expect(request.real(2) > 0 && request.real(3) > 0 && request.real(4) > 0, "a move has a pace");
  (is_head ? state_.head_moves : state_.lift_moves).push_back({now_, target, request.real(4)});
  const Time duration = now_ < Time{} ? Time{} : Time{std::llround(request.real(4) * 1e6)};
  motor.joint.move(now_, is_head ? target : arm_angle(target), duration, 0.1);
  motor.tag = tag;
  motor.end = now_ + duration;
}

void RobotFirmware::end_move(Motor& motor, std::uint32_t result) {
  motor.joint.halt(now_);
  motor.tag = 0;
  motor.results.emplace_back(now_ + quirks_.reply_delay, result);
}

void RobotFirmware::drive(const Fields& request) {
  if (!is_controlled_) return;
  wheels_ = {now_, request.real(1), request.real(2)};
  expect(std::abs(wheels_.left) <= 220 && std::abs(wheels_.right) <= 220, "a tread's top speed");
  expect(request.real(3) == 0 && request.real(4) == 0, "the wheels change speed at once");
  state_.drives.push_back(wheels_);
}

void RobotFirmware::show(const Fields& request) {
  expect(request.bytes(1).size() == 35'328, "a picture fills the screen");
  expect(request.number(2) != 0, "a picture does not stay for ever");
  // The robot is always playing some clip of its own.
  if (request.number(3) == 1) state_.pictures.push_back({now_, request.bytes(1)});
}

void RobotFirmware::sound(Call& call, const Fields& request) {
  if (request.has(1)) {
    const Fields prepare(request.bytes(1));
    state_.sound_rate_hz = static_cast<int>(prepare.number(1));
    expect(state_.sound_rate_hz >= 8000 && state_.sound_rate_hz <= 16'025, "the sound's rate");
    expect(prepare.number(2) > 0 && prepare.number(2) <= 100, "the sound's volume");
    if (!quirks_.plays_sound) call.replies.push_back(message_field(3));
  } else if (request.has(2)) {
    add_sound(call, Fields(request.bytes(2)));
  } else if (request.has(3)) {
    is_sound_complete_ = true;
  } else if (expect(request.has(4), "a message about sound is one of four")) {
    is_sound_complete_ = false;
    state_.story.emplace_back("sound cancelled");
  }
}

void RobotFirmware::add_sound(Call& call, const Fields& chunk) {
  const std::string bytes = chunk.bytes(2);
  expect(state_.sound_rate_hz != 0 && !is_sound_complete_, "sound comes between its start and its end");
  expect(bytes.size() <= 1024 && bytes.size() % 2 == 0 && bytes.size() == chunk.number(1), "a chunk's size");
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
    state_.sound.push_back(
        static_cast<std::int16_t>(std::uint8_t(bytes[i]) | std::uint8_t(bytes[i + 1]) << 8));
  if (!state_.sound_start && std::ssize(state_.sound) * 5 >= state_.sound_rate_hz) state_.sound_start = now_;
  if (!expect(std::ssize(state_.sound) - samples_played() <= 100'000, "the sound's buffer"))
    call.replies.push_back(message_field(2));
}

std::int64_t RobotFirmware::samples_played() const {
  return state_.sound_start ? (now_ - *state_.sound_start) * state_.sound_rate_hz / 1000_ms : 0;
}

bool RobotFirmware::expect(bool is_kept, const std::string& rule) {
  if (!is_kept) state_.faults.push_back(to_string(now_) + ": " + rule);
  return is_kept;
}

void RobotFirmware::tell_all(const std::string& method, const std::string& reply, bool is_last) {
  for (Call* call : calls_) {
    if (call->method != method || call->is_over) continue;
    call->replies.push_back(reply);
    call->is_over = is_last;
  }
}

}  // namespace troupe::test
