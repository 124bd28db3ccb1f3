#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/formats/common/options.hpp"

namespace troupe::gltf {

/// One timeline, ready to be performed from start to end.
struct Take {
  Score score;  ///< The timeline, first, and what it launches. Nothing in it waits.
  Clip clip;
  Time length;
};

/// The names of the timelines that are to be written.
std::vector<std::string> chosen_timelines(const Score& score, const ExportOptions& options);

/// Reports the tracks and markers that no animation can hold.
[[nodiscard]] Result<Take> prepare_take(const Score& score, std::string_view timeline,
                                        const ExportOptions& options, Report& report);

/// `performer`, having just begun the take.
Performer playing(Performer performer, const Take& take);

/// One warning for all of `channels`, if there are any. `why` is a clause that ends where their names begin.
void warn_of_channels(const Take& take, std::string_view why, std::span<const std::string> channels,
                      Report& report);

/// Says how closely the keys follow a performance that lasts so long.
void note_accuracy(Time length, Report& report);

void warn_of_host_components(const Character& character, Report& report);

}  // namespace troupe::gltf
