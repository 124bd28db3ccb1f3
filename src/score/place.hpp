#pragma once

#include <string>
#include <string_view>

#include "troupe/base/time.hpp"

namespace troupe {

/// The place of a diagnostic, spelt the same everywhere: `clip "wave", track "head", 330 ms`.
/// `locate` reads it back.
std::string place_of(std::string_view clip);
std::string place_of(std::string_view clip, std::string_view track);
std::string place_of(std::string_view clip, std::string_view track, Time time);
std::string place_of_marker(std::string_view clip, std::string_view marker);
std::string place_of_repeat(std::string_view clip, Time start, Time end);
std::string place_of_effect(std::string_view name);

}  // namespace troupe
