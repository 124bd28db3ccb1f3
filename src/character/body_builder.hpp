#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "troupe/character/character.hpp"

namespace troupe {

/// Gathers a character's channels as its sheet names them. A failure has no place, which the caller knows.
class BodyBuilder {
 public:
  /// `start` are the first channels.
  BodyBuilder(const Anatomy& anatomy, const std::vector<Channel>& start);

  /// Whether the model is unknown, so that any channel may be named.
  [[nodiscard]] bool is_open() const { return anatomy_.channels.empty() && anatomy_.spare.empty(); }

  /// The index of a channel that is there already or is spare.
  std::optional<std::uint32_t> find(const std::string& name);

  /// The same for one that is the character's own, and is added if need be.
  std::uint32_t own(const Channel& channel);

  /// The same for one that the model must have, unless it is unknown. The user wrote `name` for it,
  /// which is a `what`.
  [[nodiscard]] Result<std::uint32_t> of_model(const Channel& channel, const std::string& what,
                                               std::string_view name);

  /// The value that stands for this frame of a choice.
  [[nodiscard]] Result<float> choice(std::uint32_t channel, const std::string& frame);

  [[nodiscard]] Result<void> set_rest(std::uint32_t channel, float rest);
  /// Makes room for `value` in the range of an unknown model's channel.
  void admit(std::uint32_t channel, float value);
  void add_part(std::uint32_t channel, Parts part) { channels_[channel].part |= part; }

  [[nodiscard]] const std::vector<Channel>& channels() const { return channels_; }
  /// Without the rests and parts that the sheet gave them.
  [[nodiscard]] const std::vector<Channel>& natural() const { return natural_; }

 private:
  std::uint32_t append(const Channel& channel);

  const Anatomy& anatomy_;
  std::unordered_map<std::string_view, std::size_t> spare_;
  std::unordered_map<std::string, std::uint32_t> index_;
  std::vector<Channel> channels_;
  std::vector<Channel> natural_;
  std::set<std::uint32_t> rested_;
};

}  // namespace troupe
