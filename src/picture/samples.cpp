#include "picture/samples.hpp"

#include <algorithm>

#include "base/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "picture/samples.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace troupe::picture::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A vector holds samples of one pixel: all eight, where it is wide enough.
using Tag = hn::CappedTag<float, samples_per_pixel>;
using Floats = hn::Vec<Tag>;
using PerSample = std::array<float, samples_per_pixel>;
constexpr Tag d;

// Facets that share an edge do the same sums on the same numbers, so they agree on where it is.
struct Edge {
  Edge(Vec3 upper, Vec3 lower)
      : top(upper), slope(lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0) {}

  [[nodiscard]] HWY_INLINE Floats x_at(Floats y) const {
    return hn::Add(hn::Set(d, top.x), hn::Mul(hn::Sub(y, hn::Set(d, top.y)), hn::Set(d, slope)));
  }

  Vec3 top;
  float slope;
};

// A facet's part in one row of pixels. Sample i of column x is inside if left[i] <= x < right[i].
struct Span {
  PerSample left;
  PerSample right;
  PerSample nearness;  // In the column of the facet's top corner.
  int begin;
  int end;
};

class Scanner {
 public:
  HWY_INLINE explicit Scanner(const Facet& facet)
      : top_(facet.corners[0]),
        middle_(facet.corners[1]),
        bottom_(facet.corners[2]),
        long_(top_, bottom_),
        upper_(top_, middle_),
        lower_(middle_, bottom_),
        nearest_(std::max({top_.z, middle_.z, bottom_.z})),
        farthest_(std::min({top_.z, middle_.z, bottom_.z})) {
    const Vec3 normal = cross(middle_ - top_, bottom_ - top_);
    if (normal.z != 0) gradient_ = Vec2{normal.x, normal.y} * (-1 / normal.z);
  }

  HWY_INLINE void find_span(int row, const Region& region, Span& span) const {
    const Floats first_column = hn::Set(d, static_cast<float>(region.left));
    const Floats last_column = hn::Set(d, static_cast<float>(region.right));
    Floats begin = last_column;
    Floats end = first_column;
    for (std::size_t i = 0; i < samples_per_pixel; i += hn::Lanes(d)) {
      const Floats y = hn::Add(hn::Set(d, static_cast<float>(row)), hn::LoadU(d, &sample_y[i]));
      const Floats offset = hn::LoadU(d, &sample_x[i]);
      const auto inside = hn::And(hn::Ge(y, hn::Set(d, top_.y)), hn::Lt(y, hn::Set(d, bottom_.y)));
      const Floats one = long_.x_at(y);
      const Floats other = hn::IfThenElse(hn::Lt(y, hn::Set(d, middle_.y)), upper_.x_at(y), lower_.x_at(y));
      const Floats left = hn::IfThenElse(inside, hn::Sub(hn::Min(one, other), offset), last_column);
      const Floats right = hn::IfThenElse(inside, hn::Sub(hn::Max(one, other), offset), first_column);
      const Floats rise = hn::Add(hn::Mul(offset, hn::Set(d, gradient_.x)),
                                  hn::Mul(hn::Sub(y, hn::Set(d, top_.y)), hn::Set(d, gradient_.y)));
      hn::StoreU(left, d, &span.left[i]);
      hn::StoreU(right, d, &span.right[i]);
      hn::StoreU(hn::Add(hn::Set(d, top_.z), rise), d, &span.nearness[i]);
      begin = hn::Min(begin, left);
      end = hn::Max(end, right);
    }
    span.begin = static_cast<int>(hn::GetLane(hn::Ceil(hn::Max(hn::MinOfLanes(d, begin), first_column))));
    span.end = static_cast<int>(hn::GetLane(hn::Ceil(hn::Min(hn::MaxOfLanes(d, end), last_column))));
  }

  // Of samples `i` onwards in column `x`; 0 outside the facet. The clamp tames a sliver's steep gradient.
  [[nodiscard]] HWY_INLINE Floats nearness(const Span& span, int x, std::size_t i) const {
    const auto column = static_cast<float>(x);
    const auto inside = hn::And(hn::Ge(hn::Set(d, column), hn::LoadU(d, &span.left[i])),
                                hn::Lt(hn::Set(d, column), hn::LoadU(d, &span.right[i])));
    const Floats plane =
        hn::Add(hn::LoadU(d, &span.nearness[i]), hn::Set(d, (column - top_.x) * gradient_.x));
    return hn::IfThenElseZero(inside, hn::Min(hn::Max(plane, hn::Set(d, farthest_)), hn::Set(d, nearest_)));
  }

  [[nodiscard]] HWY_INLINE Coverage coverage(const Span& span, int x, const float* held) const {
    Coverage all = 0;
    for (std::size_t i = 0; i < samples_per_pixel; i += hn::Lanes(d)) {
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, hn::Gt(nearness(span, x, i), hn::LoadU(d, held + i)), bits.data());
      all |= Coverage{bits[0]} << i;
    }
    return all;
  }

 private:
  Vec3 top_;
  Vec3 middle_;
  Vec3 bottom_;
  Edge long_;
  Edge upper_;
  Edge lower_;
  float nearest_;
  float farthest_;
  Vec2 gradient_;
};

HWY_INLINE void keep_nearer(Floats nearness, std::uint32_t triangle, float* held, std::uint32_t* owners) {
  const hn::RebindToUnsigned<Tag> du;
  const Floats before = hn::LoadU(d, held);
  const auto nearer = hn::Gt(nearness, before);
  hn::StoreU(hn::IfThenElse(nearer, nearness, before), d, held);
  hn::StoreU(hn::IfThenElse(hn::RebindMask(du, nearer), hn::Set(du, triangle), hn::LoadU(du, owners)), du,
             owners);
}

HWY_INLINE Floats only(Coverage lanes, Floats values) {
  const std::array<std::uint8_t, 8> bits{static_cast<std::uint8_t>(lanes)};
  return hn::IfThenElseZero(hn::LoadMaskBits(d, bits.data()), values);
}

template <bool filtered>
void scan(const Facet& facet, const Samples::Filter* filter, Samples& samples) {
  const Scanner scanner(facet);
  const Region region = samples.region;
  const std::uint32_t triangle = facet.triangle;
  const int bottom = std::min(floor_to_int(facet.corners[2].y) + 1, region.bottom);
  for (int y = std::max(floor_to_int(facet.corners[0].y), region.top); y < bottom; ++y) {
    Span span;
    scanner.find_span(y, region, span);
    float* held = samples.nearness.data() + samples.first(span.begin, y);
    std::uint32_t* owners = samples.triangles.data() + samples.first(span.begin, y);
    for (int x = span.begin; x < span.end; ++x, held += samples_per_pixel, owners += samples_per_pixel) {
      Coverage kept = full_coverage;
      if constexpr (filtered) {
        const Coverage coverage = scanner.coverage(span, x, held);
        kept = coverage != 0 ? (*filter)(x, y, coverage) : 0;
        if (kept == 0) continue;
      }
      for (std::size_t i = 0; i < samples_per_pixel; i += hn::Lanes(d)) {
        const Floats nearness = scanner.nearness(span, x, i);
        keep_nearer(filtered ? only(kept >> i, nearness) : nearness, triangle, held + i, owners + i);
      }
    }
  }
}

}  // namespace

void draw_facet(const Facet& facet, const Samples::Filter* filter, Samples& samples) {
  if (filter != nullptr) {
    scan<true>(facet, filter, samples);
  } else {
    scan<false>(facet, filter, samples);
  }
}

}  // namespace troupe::picture::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace troupe::picture {

HWY_EXPORT(draw_facet);

void Samples::clear(const Region& new_region) {
  region = new_region;
  const std::size_t count = first(region.left, region.bottom);
  nearness.resize(count);
  triangles.resize(count);
  std::fill(nearness.begin(), nearness.end(), 0.0F);
  std::fill(triangles.begin(), triangles.end(), nothing);
}

void Samples::draw(const Facet& facet) {
  HWY_DYNAMIC_DISPATCH(draw_facet)(facet, nullptr, *this);
}

void Samples::draw(const Facet& facet, const Filter& filter) {
  HWY_DYNAMIC_DISPATCH(draw_facet)(facet, &filter, *this);
}

}  // namespace troupe::picture
#endif
