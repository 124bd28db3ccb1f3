#include "devices/vmc/vmc.hpp"

#include <fmt/core.h>

#include "devices/vmc/blends.hpp"
#include "devices/vmc/bones.hpp"
#include "devices/vmc/casting.hpp"
#include "devices/vmc/osc.hpp"
#include "devices/vmc/udp.hpp"

namespace troupe::devices {
namespace vmc {
namespace {

constexpr std::uint16_t usual_port = 39539;

void add_pose(OscWriter& writer, std::string_view address, const Bones::Bone& bone) {
  const Vec3 at = bone.position;
  const Quaternion turn = bone.rotation;
  writer.add(address, {bone.name, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w});
}

/// The character as it stands when it does nothing: as its idle loop begins, with a blank face.
std::vector<float> rest_of(const Character& character, const Body& body, const Blends& blends) {
  Frame frame;
  Performer(character, {.spontaneous = false}).advance({}, frame);
  std::vector<float> channels(frame.channels().begin(), frame.channels().end());
  for (const Channel& added : body.channels().subspan(channels.size())) channels.push_back(added.rest);
  for (const Blends::Blend& blend : blends.all())
    for (const std::size_t channel : blend.channels) channels[channel] = 0;
  return channels;
}

class Receiver final : public Device {
 public:
  Receiver(UdpSender sender, const Actor& actor, const Body& body)
      : sender_(std::move(sender)),
        bones_(avatar_of(actor), body),
        blends_(body),
        rest_(rest_of(actor.character, body, blends_)) {}

  ~Receiver() override {
    // Twice, since no later frame would make up for a lost datagram.
    for (int i = 0; i < 2 && last_time_; ++i) std::ignore = send(*last_time_, rest_);
  }

  [[nodiscard]] Time period() const override { return 1000_ms / 60; }

  [[nodiscard]] Result<void> show(const Moment& moment) override {
    last_time_ = moment.time;
    return send(moment.time, moment.frame.channels());
  }

 private:
  Result<void> send(Time time, std::span<const float> channels) {
    OscWriter writer;
    writer.add("/VMC/Ext/OK", {1});
    writer.add("/VMC/Ext/T", {static_cast<float>(time.seconds())});
    add_pose(writer, "/VMC/Ext/Root/Pos", {.name = "root"});
    for (const Bones::Bone& bone : bones_.at(channels)) add_pose(writer, "/VMC/Ext/Bone/Pos", bone);
    for (const Blends::Blend& blend : blends_.all())
      writer.add("/VMC/Ext/Blend/Val", {blend.name, blend.weight(channels)});
    writer.add("/VMC/Ext/Blend/Apply");

    for (const std::string& bundle : writer.bundles())
      if (auto sent = sender_.send(bundle); !sent) return sent;
    return {};
  }

  UdpSender sender_;
  Bones bones_;
  Blends blends_;
  std::vector<float> rest_;
  std::optional<Time> last_time_;
};

std::vector<Listing> list(Report& /*report*/) {
  return {
      {"vmc", fmt::format("a VTuber program on this machine, if one listens on UDP port {}", usual_port)}};
}

Result<std::unique_ptr<Device>> open(const std::string& which, const Programme& programme,
                                     Report& /*report*/) {
  auto sender = parse_address(which, {"127.0.0.1", usual_port}).and_then(UdpSender::open);
  if (!sender) return failure(sender.error());
  return std::make_unique<Receiver>(std::move(*sender), *programme.actor, programme.body);
}

}  // namespace
}  // namespace vmc

const Kind vmc_kind{.name = "vmc", .list = vmc::list, .open = vmc::open, .understudy = vmc::understudy};

}  // namespace troupe::devices
