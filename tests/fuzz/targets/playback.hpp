#pragma once

#include <functional>

#include "troupe/perform/performer.hpp"
#include "troupe/score/score.hpp"

namespace troupe::fuzz {

/// Plays some frames from the start, and more after a seek. Every value must be finite.
void play_through(Performer& performer, const Clip& clip, const std::function<void(const Frame&)>& show = {});

/// Checks a score, bakes and plays one of its timelines, and exports it. `choice` picks among all the ways.
void use_score(const Score& score, std::uint64_t choice);

/// It differs for inputs that differ.
std::uint64_t choice_for(std::string_view bytes);

}  // namespace troupe::fuzz
