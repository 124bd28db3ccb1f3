#include "formats/wav/wav_format.hpp"

#include <fmt/core.h>

#include "base/wav.hpp"
#include "formats/touch/passage.hpp"
#include "haptics/stock_devices.hpp"
#include "player/clip_data.hpp"
#include "score/place.hpp"
#include "troupe/haptics/synthesiser.hpp"

namespace troupe {
namespace {

Result<std::string> write_passage(const touch::Passage& passage) {
  const Result<Time> length = passage.length();
  if (!length) return failure(length.error());
  auto synthesiser =
      haptics::Synthesiser::create(haptics::one_for_each("voice-coil", passage.clip().data().actuators))
          .value();
  const AudioFormat format = synthesiser.format();
  const std::int64_t frames = (length->us * format.rate_hz + 999'999) / 1'000'000;
  if (static_cast<std::uint64_t>(2 * frames * format.channels) > limits::file_bytes) {
    return failure(place_of(passage.clip().name()),
                   fmt::format("its signal would pass the limit of {} MiB", limits::file_bytes >> 20),
                   "`troupe render` writes longer ones");
  }
  const Body body;
  Player player(body);
  return player.play(Binding(passage.clip(), body)).map([&] {
    std::string bytes = wav_header(format, frames);
    std::vector<float> block;
    for (std::int64_t done = 0; done < frames; done += format.rate_hz) {
      block.resize(
          static_cast<std::size_t>(std::min<std::int64_t>(format.rate_hz, frames - done) * format.channels));
      synthesiser.render(player, block);
      append_wav_samples(bytes, block);
    }
    return bytes;
  });
}

Result<std::string> write(const Score& score, const ExportOptions& options, Report& report) {
  return touch::Passage::of_first(score, options, {"wav", "a drive signal", false, true}, report)
      .and_then(write_passage);
}

}  // namespace

const Format wav_format{
    .name = "wav", .extension = ".wav", .one_clip_per_file = true, .touch_only = true, .write = write};

}  // namespace troupe
