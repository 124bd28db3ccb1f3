#include "player/body_data.hpp"

namespace troupe {

Body::Body(std::vector<Channel> channels) {
  auto data = std::make_shared<Data>();
  data->channels = std::move(channels);
  data->rest.resize(blocks_for(data->channels.size()));
  for (std::size_t i = 0; i < data->channels.size(); ++i) {
    floats(data->rest.data())[i] = data->channels[i].rest;
    data->index.emplace(data->channels[i].name, i);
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

void confine(const Body& body, Block* channels) {
  float* value = floats(channels);
  for (const Channel& channel : body.channels()) {
    *value = within(channel, *value);
    ++value;
  }
}

}  // namespace troupe
