#include "score/place.hpp"

#include "base/text.hpp"

namespace troupe {

std::string place_of(std::string_view clip) {
  return "clip " + in_quotes(clip);
}

std::string place_of(std::string_view clip, std::string_view track) {
  return place_of(clip) + ", track " + in_quotes(track);
}

std::string place_of(std::string_view clip, std::string_view track, Time time) {
  return place_of(clip, track) + ", " + to_string(time);
}

std::string place_of_marker(std::string_view clip, std::string_view marker) {
  return place_of(clip) + ", marker " + in_quotes(marker);
}

std::string place_of_repeat(std::string_view clip, Time start, Time end) {
  return place_of(clip) + ", repeat from " + to_string(start) + " to " + to_string(end);
}

std::string place_of_effect(std::string_view name) {
  return "effect " + in_quotes(name);
}

}  // namespace troupe
