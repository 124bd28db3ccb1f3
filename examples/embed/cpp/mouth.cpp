// Prints the mouth's shapes as a voice arrives:
//   ffmpeg -v error -i voice.mp3 -f f32le -ac 1 -ar 16000 - | ./mouth
#include <array>
#include <cstdio>
#include <troupe/speech/live_lip_sync.hpp>
#include <utility>

int main() {
  troupe::Result<troupe::LiveLipSync> sync = troupe::LiveLipSync::create({.rate_hz = 16'000, .channels = 1});
  if (!sync) return std::puts(to_string(sync.error()).c_str());

  auto show = [shown = -1](const troupe::MouthFrame& mouth) mutable {
    if (std::exchange(shown, mouth.viseme) != mouth.viseme)
      std::printf("%.0f ms\t%s\n", mouth.time.ms(), troupe::viseme_names[mouth.viseme].data());
  };
  std::array<float, 160> block{};
  while (const std::size_t count = std::fread(block.data(), sizeof(float), block.size(), stdin)) {
    std::span<const float> samples(block.data(), count);
    while (const auto mouth = sync->next(samples)) show(*mouth);
  }
  while (const auto mouth = sync->drain()) show(*mouth);
}
