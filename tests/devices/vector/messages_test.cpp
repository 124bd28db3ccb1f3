#include "devices/vector/sdk/messages.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>

// The bytes are written out, so that the client and the test robot cannot agree on a mistake.

namespace troupe::devices::vector::sdk {
namespace {

using namespace std::string_literals;

std::string hex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), " "));
}

std::string hex(const Request& request) {
  return fmt::format("{} {}", request.method, hex(request.bytes));
}

TEST(SdkMessages, ControlHasTheSafePriority) {
  EXPECT_EQ(hex(protocol_version()), "ProtocolVersion 08 05");
  EXPECT_EQ(hex(request_control()), "BehaviorControl 12 02 08 14");
  EXPECT_EQ(hex(release_control()), "0a 00");
  EXPECT_EQ(control_news("\x0a\x00"s), ControlNews::granted);
  EXPECT_EQ(control_news("\x12\x00"s), ControlNews::lost);
  EXPECT_EQ(control_news("\x1a\x00"s), ControlNews::other);
  EXPECT_EQ(control_news("\x22\x00"s), ControlNews::lost);
}

TEST(SdkMessages, MotionIsInRadiansMillimetresAndSeconds) {
  const std::string manner = " 15 00 00 20 42 1d 00 40 1c 46 25 00 00 00 3f 28 81 89 7a";
  EXPECT_EQ(hex(move(Motor::head, 45, 500_ms, 2'000'001)), "SetHeadAngle 0d db 0f 49 3f" + manner);
  EXPECT_EQ(hex(move(Motor::lift, 30, 500_ms, 2'000'001)), "SetLiftHeight 0d 00 00 9c 42" + manner);
  EXPECT_EQ(hex(cancel_move(2'000'001)), "CancelActionByIdTag 08 81 89 7a");
  EXPECT_EQ(hex(drive_wheels(1, -2)), "DriveWheels 0d 00 00 80 3f 15 00 00 00 c0");
  EXPECT_EQ(hex(stop_all_motors()), "StopAllMotors ");
  EXPECT_EQ(move_result("\x0a\x02\x08\x01\x12\x00"s), MoveResult::arrived);
  EXPECT_EQ(move_result("\x12\x05\x08\x9f\x80\x80\x18"), MoveResult::track_locked);
  EXPECT_TRUE(is_forbidden("\x0a\x02\x08\x64"));
}

TEST(SdkMessages, PixelsAreBigEndianAndSamplesLittleEndian) {
  const Image pixels{3, 1, {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}}};
  EXPECT_EQ(hex(display_face(pixels, 1000_ms)), "DisplayFaceImageRGB 0a 06 f8 00 07 e0 00 1f 10 e8 07 18 01");
  EXPECT_EQ(hex(prepare_sound(16'000, 75)), "ExternalAudioStreamPlayback 0a 05 08 80 7d 10 4b");
  EXPECT_EQ(hex(sound_chunk(std::array<std::int16_t, 2>{0x0102, -2})), "12 08 08 04 12 04 02 01 fe ff");
  EXPECT_EQ(hex(complete_sound()), "1a 00");
  EXPECT_EQ(hex(cancel_sound()), "22 00");
  EXPECT_EQ(sound_news("\x0a\x00"s), SoundNews::played);
  EXPECT_EQ(sound_news("\x12\x00"s), SoundNews::overrun);
  EXPECT_EQ(sound_news("\x1a\x00"s), SoundNews::failed);
}

}  // namespace
}  // namespace troupe::devices::vector::sdk
