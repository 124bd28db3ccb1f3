#include "attempt.hpp"
#include "mouths.hpp"
#include "troupe/speech/live_lip_sync.hpp"
#include "troupe/speech/offline_lip_sync.hpp"

using namespace troupe;

struct troupe_lip_sync {
  LiveLipSync live;
};

struct troupe_line {
  std::vector<troupe_mouth> frames;
};

const char* troupe_viseme_name(uint32_t index) {
  return index < viseme_names.size() ? viseme_names[index].data() : nullptr;
}

troupe_lip_sync* troupe_lip_sync_new(int32_t rate_hz, int32_t channels, troupe_messages* messages) {
  return c::make<troupe_lip_sync>(messages, [&](Report& /*report*/) {
    return LiveLipSync::create({rate_hz, channels});
  });
}

void troupe_lip_sync_free(troupe_lip_sync* lip_sync) {
  delete lip_sync;
}

int64_t troupe_lip_sync_delay_us(const troupe_lip_sync* lip_sync) {
  return lip_sync == nullptr ? 0 : lip_sync->live.delay().us;
}

uint32_t troupe_lip_sync_push(troupe_lip_sync* lip_sync, const float* samples, uint32_t count,
                              troupe_mouth* frames, uint32_t room) {
  if (lip_sync == nullptr) return 0;
  std::span<const float> unheard = c::span_at(samples, count);
  const std::span<troupe_mouth> out = c::span_at(frames, room);
  uint32_t written = 0;
  while (const std::optional<MouthFrame> frame = lip_sync->live.next(unheard)) {
    if (written < out.size()) out[written++] = c::mouth_of(*frame);
  }
  return written;
}

uint32_t troupe_lip_sync_drain(troupe_lip_sync* lip_sync, troupe_mouth* frames, uint32_t room) {
  if (lip_sync == nullptr) return 0;
  uint32_t written = 0;
  for (troupe_mouth& out : c::span_at(frames, room)) {
    const std::optional<MouthFrame> frame = lip_sync->live.drain();
    if (!frame) break;
    out = c::mouth_of(*frame);
    ++written;
  }
  return written;
}

troupe_line* troupe_line_new(const float* samples, uint32_t count, int32_t rate_hz, int32_t channels,
                             troupe_messages* messages) {
  return c::make<troupe_line>(messages, [&](Report& /*report*/) -> Result<std::vector<troupe_mouth>> {
    if (samples == nullptr && count != 0) return c::null_argument("array of samples");
    Result<OfflineLipSync> offline = OfflineLipSync::create({rate_hz, channels});
    if (!offline) return failure(offline.error());
    offline->push(c::span_at(samples, count));
    const SpokenLine line = std::move(*offline).finish();
    std::vector<troupe_mouth> frames(line.frames.size());
    std::transform(line.frames.begin(), line.frames.end(), frames.begin(), c::mouth_of);
    return frames;
  });
}

void troupe_line_free(troupe_line* line) {
  delete line;
}

uint32_t troupe_line_frame_count(const troupe_line* line) {
  return line == nullptr ? 0 : c::count_of(line->frames);
}

const troupe_mouth* troupe_line_frames(const troupe_line* line) {
  return line == nullptr ? nullptr : line->frames.data();
}
