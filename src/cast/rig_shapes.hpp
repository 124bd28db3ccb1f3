#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "troupe/avatar/avatar.hpp"

namespace troupe::rigging {

/// Says which channels move chosen shapes of an avatar, and no others.
class ShapeChannels {
 public:
  /// `avatar` must outlive this.
  explicit ShapeChannels(const Avatar& avatar);

  /// A shape's shared channel if it has the same weight on every node that has it, and else each node's own.
  [[nodiscard]] std::vector<Mixture::Bind> of(std::span<const VrmExpression::ShapeBind> shapes) const;

 private:
  const Avatar& avatar_;
  std::map<std::string_view, std::size_t> owner_counts_;
};

}  // namespace troupe::rigging
