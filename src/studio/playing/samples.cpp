#include "studio/playing/samples.hpp"

#include <cstring>

#include "base/downmix.hpp"

namespace troupe::studio {

AudioFormat format_in(const Call& call) {
  constexpr std::size_t any_int = 1U << 30U;
  const AudioFormat format{static_cast<int>(call.index("rate_hz", any_int)),
                           static_cast<int>(call.index("channels", any_int))};
  need(check(format));
  return format;
}

std::vector<float> samples_in(const Call& call) {
  std::vector<float> samples(call.bytes.size() / sizeof(float));
  if (!samples.empty()) std::memcpy(samples.data(), call.bytes.data(), samples.size() * sizeof(float));
  return samples;
}

}  // namespace troupe::studio
