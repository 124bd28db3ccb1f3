#pragma once

#include <vector>

#include "production/take.hpp"
#include "troupe/base/peaks.hpp"
#include "troupe/haptics/device.hpp"

// A take's touch on a device.

namespace troupe::production {

/// `name` is a built-in's or a file's. The take's effects that it cannot play are warnings.
[[nodiscard]] Result<haptics::Device> load_device(const std::string& name, const Take& take, Report& report);

/// The drive signal, or what it would make a hand feel, as a WAV file with a channel for each actuator.
[[nodiscard]] Result<void> write_signal(const Take& take, const RenderArguments& arguments,
                                        const fs::path& output, Listener& listener, Report& report);

/// What each actuator would make a hand feel, for drawing.
[[nodiscard]] Result<std::vector<PeakPyramid>> felt_peaks(const Take& take, const TouchArguments& arguments,
                                                          Report& report);

}  // namespace troupe::production
