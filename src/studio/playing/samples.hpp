#pragma once

#include <vector>

#include "calls/call.hpp"
#include "troupe/base/audio_format.hpp"

namespace troupe::studio {

/// A call's "rate_hz" and "channels".
AudioFormat format_in(const Call& call);
/// A call's bytes, as floats.
std::vector<float> samples_in(const Call& call);

}  // namespace troupe::studio
