#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>

#include "formats/vector/vector_formats.hpp"
#include "support/support.hpp"

namespace troupe::test {

/// Reads with whichever of the three formats recognises `bytes`.
Result<Score> read_clips(std::string_view bytes, Report& report);
Score read_clips(std::string_view bytes);

/// That format's name, or "none".
std::string_view format_of(std::string_view bytes);

std::string write_clips(const Score& score, const Format& format, Report& report,
                        const ExportOptions& options = {});
std::string write_clips(const Score& score, const Format& format);

Report check_clips(std::string_view bytes, const ExportOptions& options = {});

/// Anki's JSON for a clip named "c" that has these keys.
std::string clip_of(std::string_view keys);

/// One key of the track, such as "HeadAngle". `members` may be empty.
std::string key_of(std::string_view track, double time_ms, std::string_view members);
std::string head_key(double time_ms, double duration_ms, double angle_deg);
std::string body_key(double time_ms, double duration_ms, std::string_view radius, double speed);
std::string sprite_key(double time_ms, std::string_view box, std::string_view layer = "Layer_3");

/// A clip with every track, and most of what the stock clips lack.
std::string clip_with_everything();

/// The items of the first track of `Content`'s type.
template <class Content>
const auto& items_of(const Timeline& timeline) {
  for (const Track& track : timeline.tracks) {
    if (const auto* content = std::get_if<Content>(&track.content)) return content->items;
  }
  throw std::runtime_error("there is no such track in " + timeline.name);
}

/// Every sequence has this many frames.
ExportOptions with_sequences_of(std::size_t frames);

}  // namespace troupe::test
