#include "player/kernels.hpp"

#include <array>
#include <cassert>
#include <cmath>

#include "player/mixer.hpp"
#include "player/schedule.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "player/kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<float, Block::size> lanes;

/// Calls `step` with the offset of each vector in `size` floats, a whole number of blocks.
template <class Step>
HWY_INLINE void for_each_vector(std::size_t size, const Step& step) {
  for (std::size_t block = 0; block < size; block += Block::size) {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < Block::size; i += hn::Lanes(lanes)) step(block + i);
  }
}

/// One curve's keys, found and waiting to be blended.
struct Pending {
  const float* row;
  float* out;
  std::uint32_t size;
  float progress;
  Blend blend;
};

HWY_INLINE void blend_rows(const Pending& pending) {
  const float* from = pending.row;
  const float* to = from + pending.size;
  float* out = pending.out;
  const auto part = hn::Set(lanes, pending.progress);
  const auto keep = hn::Set(lanes, pending.blend.keep);
  const auto gain = hn::Set(lanes, pending.blend.gain);
  for_each_vector(pending.size, [&](std::size_t i) HWY_ATTR {
    const auto start = hn::Load(lanes, from + i);
    const auto value = hn::Add(start, hn::Mul(hn::Sub(hn::Load(lanes, to + i), start), part));
    const auto beneath = hn::Load(lanes, out + i);
    const auto blended = hn::Add(hn::Mul(beneath, keep), hn::Mul(value, gain));
    hn::Store(hn::IfThenElse(hn::Eq(start, start), blended, beneath), lanes, out + i);  // NaN marks a gap.
  });
}

HWY_NOINLINE void blend_all(const Pending* first, const Pending* end) {
  for (; first != end; ++first) blend_rows(*first);
}

void blend_scattered(const Pending& pending, const std::uint32_t* targets) {
  const float* from = pending.row;
  const float* to = from + pending.size;
  for (std::size_t i = 0; i < pending.size; ++i) {
    if (std::isnan(from[i])) continue;
    const float value = from[i] + (to[i] - from[i]) * pending.progress;
    pending.out[targets[i]] = pending.out[targets[i]] * pending.blend.keep + value * pending.blend.gain;
  }
}

/// Finding a key is a long chain of loads, and blending is a run of arithmetic that must wait for it. Doing
/// many of one and then many of the other lets the processor overlap them.
class Blender {
 public:
  using Queue = std::array<Pending, 48>;

  explicit Blender(Queue& queue) : queue_(queue), end_(queue.data()) {}

  HWY_INLINE void add(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks,
                      Block* channels) {
    for (const BoundCurve& curve : curves) {
      if ((curve.part & locks) != 0 || time < curve.times.first()) continue;
      const KeyTimes::Position at = curve.times.find(time);
      *end_ = {floats(curve.rows.data()) + std::size_t{at.key} * curve.row_size,
               floats(channels) + curve.first_channel, curve.row_size, at.progress, blend};
      if (!curve.targets.empty()) [[unlikely]] {
        const Pending scattered = *end_;
        flush();
        blend_scattered(scattered, curve.targets.data());
      } else if (++end_ == queue_.data() + queue_.size()) [[unlikely]] {
        flush();
      }
    }
  }

  HWY_INLINE void flush() {
    blend_all(queue_.data(), end_);
    end_ = queue_.data();
  }

 private:
  Queue& queue_;
  Pending* end_;
};

void mix_curves(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks, Block* channels) {
  Blender::Queue queue;
  Blender blender(queue);
  blender.add(curves, time, blend, locks, channels);
  blender.flush();
}

void add_difference(Block* channels, const Block* to, const Block* from, float weight, std::size_t blocks) {
  const auto gain = hn::Set(lanes, weight);
  for_each_vector(blocks * Block::size, [&](std::size_t i) HWY_ATTR {
    const auto difference = hn::Sub(hn::Load(lanes, floats(to) + i), hn::Load(lanes, floats(from) + i));
    hn::Store(hn::Add(hn::Load(lanes, floats(channels) + i), hn::Mul(difference, gain)), lanes,
              floats(channels) + i);
  });
}

void advance_players(std::span<Player> crowd, Time now, const FrameWriter& frame) {
  const Body::Data& body = crowd[0].body().data();
  const float* rest = floats(body.rest.data());
  const std::size_t blocks = body.rest.size();
  Blender::Queue queue;
  Blender blender(queue);
  Block* channels = frame.channels();
  for (std::size_t i = 0; i < crowd.size(); ++i, channels += blocks) {
    PlayerState& state = state_of(crowd[i]);
    assert(&state.body.data() == &body && "a crowd must share one body");
    catch_up(state, now, frame.events(), i);
    for_each_vector(blocks * Block::size, [&](std::size_t c) HWY_ATTR {
      hn::Store(hn::Load(lanes, rest + c), lanes, floats(channels) + c);
    });
    if (!state.steady) {
      mix_voices(state, 0, state.voice_count, channels, frame.scratch());
      continue;
    }
    for (const Voice& voice : std::span(state.voices.data(), state.voice_count)) {
      blender.add(voice.binding->own_curves, played_at(voice, state.now), Blend::replacing(voice.weight),
                  voice.locks, channels);
    }
  }
  blender.flush();
}

}  // namespace
}  // namespace troupe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe {

HWY_EXPORT(mix_curves);
HWY_EXPORT(add_difference);
HWY_EXPORT(advance_players);

void mix_curves(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks, Block* channels) {
  HWY_DYNAMIC_DISPATCH(mix_curves)(curves, time, blend, locks, channels);
}

void add_difference(Block* channels, const Block* to, const Block* from, float weight, std::size_t blocks) {
  HWY_DYNAMIC_DISPATCH(add_difference)(channels, to, from, weight, blocks);
}

void advance_players(std::span<Player> crowd, Time now, const FrameWriter& frame) {
  HWY_DYNAMIC_DISPATCH(advance_players)(crowd, now, frame);
}

}  // namespace troupe
#endif
