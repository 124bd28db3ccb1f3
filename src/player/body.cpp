#include <cmath>

#include "base/rotation.hpp"
#include "player/body_data.hpp"
#include "player/kernels.hpp"

namespace troupe {
namespace {

bool begins_rotation(std::span<const Channel> channels) {
  return channels.size() >= 4 &&
         std::all_of(channels.begin(), channels.begin() + 4,
                     [](const Channel& channel) { return channel.kind == Channel::Kind::rotation; });
}

}  // namespace

Body::Body(std::vector<Channel> channels) {
  auto data = std::make_shared<Data>();
  data->channels = std::move(channels);
  for (auto* blocks : {&data->rest, &data->low, &data->high})
    blocks->resize(blocks_for(data->channels.size()));
  for (std::uint32_t i = 0; i < data->channels.size(); ++i) {
    const Channel& channel = data->channels[i];
    floats(data->rest.data())[i] = channel.rest;
    floats(data->low.data())[i] = channel.min;
    floats(data->high.data())[i] = channel.max;
    data->index.emplace(channel.name, i);
    data->has_touch = data->has_touch || (channel.part & part::touch) != 0;
    if (channel.kind == Channel::Kind::choice) data->choices.push_back(i);
    const bool is_taken = !data->rotations.empty() && i < data->rotations.back() + 4;
    if (!is_taken && begins_rotation(std::span(data->channels).subspan(i))) data->rotations.push_back(i);
  }
  data_ = std::move(data);
}

std::span<const Channel> Body::channels() const {
  return data_->channels;
}

std::optional<std::size_t> Body::find(std::string_view name) const {
  const auto found = data_->index.find(name);
  return found != data_->index.end() ? std::optional(found->second) : std::nullopt;
}

bool begins_with(const Body& body, const Body& start) {
  const auto ours = start.channels();
  return &body.data() == &start.data() ||
         (body.channels().size() >= ours.size() &&
          std::equal(ours.begin(), ours.end(), body.channels().begin(),
                     [](const Channel& a, const Channel& b) { return a.name == b.name; }));
}

void confine(const Body& body, Block* channels) {
  const Body::Data& data = body.data();
  clamp_between(channels, data.low.data(), data.high.data(), data.rest.size());
  float* values = floats(channels);
  for (const std::uint32_t first : data.rotations)
    store_rotation(normalised(load_rotation(values + first)), values + first);
  for (const std::uint32_t choice : data.choices) values[choice] = std::floor(values[choice] + 0.5F);
}

}  // namespace troupe
