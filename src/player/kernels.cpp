#include "player/kernels.hpp"

#include <array>
#include <cmath>

#include "player/mixer.hpp"
#include "player/rotations.hpp"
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
  float progress;
  Blend blend;
};

/// Pending curves, one after another, that cover the same channels.
struct Run {
  float* out;
  const Pending* end;
  const RowShape* shape;  ///< Not a copy, whose initialisers would run for a whole queue at each call.
};

/// Blends `Count` vectors from `offset` on. The channels stay in registers from the first curve to the last.
template <std::size_t Count, bool HasGaps>
HWY_INLINE void blend_vectors(const Pending* first, const Run& run, std::size_t offset) {
  constexpr std::size_t width = hn::MaxLanes(lanes);
  const std::size_t row_size = run.shape->size;
  hn::Vec<decltype(lanes)> sums[Count];  // NOLINT(modernize-avoid-c-arrays): std::array drops the alignment.
#pragma GCC unroll 8
  for (std::size_t v = 0; v < Count; ++v) sums[v] = hn::Load(lanes, run.out + offset + v * width);
  for (const Pending* curve = first; curve != run.end; ++curve) {
    const float* from = curve->row + offset;
    const float* to = from + row_size;
    const auto part = hn::Set(lanes, curve->progress);
    const auto keep = hn::Set(lanes, curve->blend.keep);
    const auto gain = hn::Set(lanes, curve->blend.gain);
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Count; ++v) {
      const auto start = hn::Load(lanes, from + v * width);
      const auto value = hn::Add(start, hn::Mul(hn::Sub(hn::Load(lanes, to + v * width), start), part));
      const auto blended = hn::Add(hn::Mul(sums[v], keep), hn::Mul(value, gain));
      sums[v] =
          HasGaps ? hn::IfThenElse(hn::Eq(start, start), blended, sums[v]) : blended;  // NaN marks a gap.
    }
  }
  float* out = run.out + offset;
#pragma GCC unroll 8
  for (std::size_t v = 0; v < Count; ++v) hn::Store(sums[v], lanes, out + v * width);
}

template <bool HasGaps>
HWY_INLINE void blend_run(const Pending* first, const Run& run) {
  constexpr std::size_t width = hn::MaxLanes(lanes);
  std::size_t left = (run.shape->used + width - 1) / width;
  std::size_t offset = 0;
  for (; left >= 8; left -= 4, offset += 4 * width) blend_vectors<4, HasGaps>(first, run, offset);
  switch (left) {
    case 7: return blend_vectors<7, HasGaps>(first, run, offset);
    case 6: return blend_vectors<6, HasGaps>(first, run, offset);
    case 5: return blend_vectors<5, HasGaps>(first, run, offset);
    case 4: return blend_vectors<4, HasGaps>(first, run, offset);
    default:
      for (; left > 0; --left, offset += width) blend_vectors<1, HasGaps>(first, run, offset);
  }
}

HWY_NOINLINE void blend_all(const Pending* first, std::span<const Run> runs) {
  for (const Run& run : runs) {
    run.shape->has_gaps ? blend_run<true>(first, run) : blend_run<false>(first, run);
    first = run.end;
  }
}

void blend_scattered(const Pending& pending, const BoundCurve& curve, float* out) {
  const std::span<const std::uint32_t> targets = curve.targets;
  if (curve.rotates) return blend_rotations(pending.row, pending.progress, targets, pending.blend, out);
  const float* from = pending.row;
  const float* to = from + curve.row.size;
  for (std::size_t i = 0; i < curve.row.size; ++i) {
    if (std::isnan(from[i])) continue;
    const float value = from[i] + (to[i] - from[i]) * pending.progress;
    out[targets[i]] = out[targets[i]] * pending.blend.keep + value * pending.blend.gain;
  }
}

/// Finding a key is a long chain of loads, and blending is a run of arithmetic that must wait for it. Doing
/// many of one and then many of the other lets the processor overlap them.
class Blender {
 public:
  struct Queue {
    static constexpr std::size_t size = 48;
    std::array<Pending, size> curves;
    std::array<Run, size + 1> runs;  // The first is a blank that nothing joins.
  };

  explicit Blender(Queue& queue) : queue_(queue), end_(queue.curves.data()), run_(queue.runs.data()) {
    run_->out = nullptr;
  }

  HWY_INLINE void add(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks,
                      Block* channels) {
    for (const BoundCurve& curve : curves) {
      if ((curve.part & locks) != 0 || time < curve.times.first()) continue;
      const KeyTimes::Position at = curve.times.find(time);
      *end_ = {floats(curve.rows.data()) + std::size_t{at.key} * curve.row.size, at.progress, blend};
      float* out = floats(channels) + curve.first_channel;
      if (!curve.targets.empty()) [[unlikely]] {
        const Pending scattered = *end_;
        flush();
        blend_scattered(scattered, curve, out);
        continue;
      }
      if (run_->out != out || *run_->shape != curve.row) *++run_ = {out, nullptr, &curve.row};
      run_->end = ++end_;
      if (end_ == queue_.curves.data() + Queue::size) [[unlikely]]
        flush();
    }
  }

  HWY_INLINE void flush() {
    blend_all(queue_.curves.data(), {queue_.runs.data() + 1, run_ + 1});
    end_ = queue_.curves.data();
    run_ = queue_.runs.data();
  }

 private:
  Queue& queue_;
  Pending* end_;
  Run* run_;  // The last.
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

void clamp_between(Block* channels, const Block* low, const Block* high, std::size_t blocks) {
  // Min and Max would differ between targets over NaN and the sign of zero.
  for_each_vector(blocks * Block::size, [&](std::size_t i) HWY_ATTR {
    const auto value = hn::Load(lanes, floats(channels) + i);
    const auto least = hn::Load(lanes, floats(low) + i);
    const auto most = hn::Load(lanes, floats(high) + i);
    const auto raised = hn::IfThenElse(hn::Ge(value, least), value, least);
    hn::Store(hn::IfThenElse(hn::Gt(raised, most), most, raised), lanes, floats(channels) + i);
  });
}

/// Players lie too far apart for the processor to guess the next. Most have three voices or fewer.
constexpr std::size_t prefetch_distance = 8;
HWY_INLINE void prefetch_voices(const PlayerState& state) {
  __builtin_prefetch(&state, 1);
  for (std::size_t voice = 0; voice < 3; ++voice) __builtin_prefetch(&state.voices[voice]);
}

std::size_t advance_players(std::span<Player> crowd, Time now, const FrameWriter& frame) {
  const Body::Data& body = crowd[0].body().data();
  const float* rest = floats(body.rest.data());
  const std::size_t blocks = body.rest.size();
  Blender::Queue queue;
  Blender blender(queue);
  Block* channels = frame.channels();
  std::size_t i = 0;
  for (; i < crowd.size(); ++i, channels += blocks) {
    prefetch_voices(state_of(crowd[std::min(i + prefetch_distance, crowd.size() - 1)]));
    PlayerState& state = state_of(crowd[i]);
    if (&state.body.data() != &body) [[unlikely]]
      break;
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
  return i;
}

}  // namespace
}  // namespace troupe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe {

HWY_EXPORT(mix_curves);
HWY_EXPORT(add_difference);
HWY_EXPORT(clamp_between);
HWY_EXPORT(advance_players);

void clamp_between(Block* channels, const Block* low, const Block* high, std::size_t blocks) {
  HWY_DYNAMIC_DISPATCH(clamp_between)(channels, low, high, blocks);
}

void mix_curves(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks, Block* channels) {
  HWY_DYNAMIC_DISPATCH(mix_curves)(curves, time, blend, locks, channels);
}

void add_difference(Block* channels, const Block* to, const Block* from, float weight, std::size_t blocks) {
  HWY_DYNAMIC_DISPATCH(add_difference)(channels, to, from, weight, blocks);
}

std::size_t advance_players(std::span<Player> crowd, Time now, const FrameWriter& frame) {
  return HWY_DYNAMIC_DISPATCH(advance_players)(crowd, now, frame);
}

}  // namespace troupe
#endif
