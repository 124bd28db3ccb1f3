#include "character/body_builder.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace troupe {

BodyBuilder::BodyBuilder(const Anatomy& anatomy, const std::vector<Channel>& start) : anatomy_(anatomy) {
  for (const Channel& channel : start) append(channel);
  for (std::size_t i = 0; i < anatomy.spare.size(); ++i) spare_.emplace(anatomy.spare[i].name, i);
}

std::uint32_t BodyBuilder::append(const Channel& channel) {
  const auto index = static_cast<std::uint32_t>(channels_.size());
  index_.emplace(channel.name, index);
  channels_.push_back(channel);
  natural_.push_back(channel);
  return index;
}

std::optional<std::uint32_t> BodyBuilder::find(const std::string& name) {
  if (const auto found = index_.find(name); found != index_.end()) return found->second;
  const auto spare = spare_.find(name);
  if (spare == spare_.end()) return std::nullopt;
  const Channel& channel = anatomy_.spare[spare->second];
  if (channel.kind != Channel::Kind::rotation) return append(channel);

  // A rotation's four channels stay together.
  const std::size_t axis = std::min(std::string_view("xyzw").find(name.back()), spare->second);
  const std::size_t first = spare->second - axis;
  for (std::size_t i = first; i < std::min(first + 4, anatomy_.spare.size()); ++i) append(anatomy_.spare[i]);
  return index_.at(name);
}

std::uint32_t BodyBuilder::own(const Channel& channel) {
  const auto found = find(channel.name);
  return found ? *found : append(channel);
}

Result<std::uint32_t> BodyBuilder::of_model(const Channel& channel, const std::string& what,
                                            std::string_view name) {
  if (is_open()) return own(channel);
  if (const auto found = find(channel.name)) return *found;
  // A suggestion is in the user's terms: what stands in place of `name` in the channels like this one.
  const std::string_view whole = channel.name;
  const std::string_view prefix = whole.substr(0, whole == name ? 0 : whole.find('.') + 1);
  const std::string_view suffix = whole.substr(prefix.size() + name.size());
  std::vector<std::string_view> names;
  for (const auto* list : {&anatomy_.channels, &anatomy_.spare}) {
    for (const Channel& each : *list) {
      const std::string_view other = each.name;
      const bool is_alike = other.starts_with(prefix) || (prefix == "bone." && other.starts_with("node."));
      if (is_alike && other.substr(prefix.size()).ends_with(suffix))
        names.push_back(other.substr(prefix.size(), other.size() - prefix.size() - suffix.size()));
    }
  }
  return failure({}, "the model has no " + what + " " + in_quotes(name),
                 did_you_mean(name.substr(name.starts_with(prefix) ? prefix.size() : 0), names));
}

Result<float> BodyBuilder::choice(std::uint32_t channel, const std::string& frame) {
  if (frame.empty()) return -1.0F;
  std::vector<std::string>& choices = channels_[channel].choices;
  const auto index =
      static_cast<std::size_t>(std::find(choices.begin(), choices.end(), frame) - choices.begin());
  if (index < choices.size()) return static_cast<float>(index);
  if (!is_open()) {
    const std::vector<std::string_view> names(choices.begin(), choices.end());
    return failure(
        {}, fmt::format("{} has no frame named {}", in_quotes(channels_[channel].name), in_quotes(frame)),
        did_you_mean(frame, names));
  }
  choices.push_back(frame);
  natural_[channel].choices.push_back(frame);
  admit(channel, static_cast<float>(index));
  return static_cast<float>(index);
}

Result<void> BodyBuilder::set_rest(std::uint32_t channel, float rest) {
  Channel& changed = channels_[channel];
  if (!rested_.insert(channel).second && changed.rest != rest) {
    return failure({}, "another component gives " + in_quotes(changed.name) + " a different resting value",
                   "give them the same, or give only one");
  }
  changed.rest = rest;
  admit(channel, rest);
  return {};
}

void BodyBuilder::admit(std::uint32_t channel, float value) {
  if (!is_open()) return;
  for (Channel* each : {&channels_[channel], &natural_[channel]}) {
    each->min = std::min(each->min, value);
    each->max = std::max(each->max, value);
  }
}

}  // namespace troupe
