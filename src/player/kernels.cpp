#include "player/kernels.hpp"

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

HWY_INLINE void blend_rows(const float* from, std::size_t size, float progress, Blend blend, float* out) {
  const float* to = from + size;
  const auto part = hn::Set(lanes, progress);
  const auto keep = hn::Set(lanes, blend.keep);
  const auto gain = hn::Set(lanes, blend.gain);
  for_each_vector(size, [&](std::size_t i) HWY_ATTR {
    const auto start = hn::Load(lanes, from + i);
    const auto value = hn::Add(start, hn::Mul(hn::Sub(hn::Load(lanes, to + i), start), part));
    const auto beneath = hn::Load(lanes, out + i);
    const auto blended = hn::Add(hn::Mul(beneath, keep), hn::Mul(value, gain));
    hn::Store(hn::IfThenElse(hn::Eq(start, start), blended, beneath), lanes, out + i);  // NaN marks a gap.
  });
}

void blend_scattered(const float* from, const std::vector<std::uint32_t>& targets, float progress,
                     Blend blend, float* out) {
  const float* to = from + targets.size();
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (std::isnan(from[i])) continue;
    const float value = from[i] + (to[i] - from[i]) * progress;
    out[targets[i]] = out[targets[i]] * blend.keep + value * blend.gain;
  }
}

HWY_INLINE void blend_curves(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks,
                             Block* channels) {
  for (const BoundCurve& curve : curves) {
    if ((curve.part & locks) != 0 || time < curve.times.first()) continue;
    const KeyTimes::Position at = curve.times.find(time);
    const float* row = floats(curve.rows.data()) + std::size_t{at.key} * curve.row_size;
    if (curve.targets.empty()) {
      blend_rows(row, curve.row_size, at.progress, blend, floats(channels) + curve.first_channel);
    } else {
      blend_scattered(row, curve.targets, at.progress, blend, floats(channels));
    }
  }
}

void mix_curves(std::span<const BoundCurve> curves, Time time, Blend blend, Parts locks, Block* channels) {
  blend_curves(curves, time, blend, locks, channels);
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
      blend_curves(voice.binding->sections[0], played_at(voice, state.now), Blend::replacing(voice.weight),
                   voice.locks, channels);
    }
  }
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
