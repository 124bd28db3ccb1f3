#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "net/http.hpp"
#include "troupe/base/time.hpp"

// This machine's devices, for the page.

namespace troupe::cli {

/// `{"devices": [{"name", "description"}], "report"}`.
net::Response list_devices();

/// `{"name", "latency_ms"}`. It does not look for the device.
net::Response read_device_name(std::string_view text);

/// The devices are ready, and will be seen to start `run_up` after this returns.
using OnReady = std::function<void(Time run_up, const Report& so_far)>;

/// Plays until the end or `is_stopped`. Gives what there is to say since `on_ready`, any failure included.
///
/// `order` is JSON. "score" and "sheet" are the text of files that need not be saved, at the "path" and the
/// "character" in `folder`; they reach nothing outside it. "timeline" is played on "devices" from "from_ms",
/// and then over and over from "loops_from_ms" unless that is null.
Report play_order(std::string_view order, const std::filesystem::path& folder, const OnReady& on_ready,
                  const std::function<bool()>& is_stopped);

}  // namespace troupe::cli
