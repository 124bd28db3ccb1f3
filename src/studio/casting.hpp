#pragma once

#include <cstdint>

#include "studio/call.hpp"
#include "troupe/cast/stock.hpp"

namespace troupe::studio {

/// Who is on the stage.
class Casting {
 public:
  explicit Casting(Commands& /*commands*/)
      : character_(Character::bake(stock::sheet("vector").value(), stock::vector_anatomy()).value()) {}

  [[nodiscard]] const Character& character() const { return character_; }

  /// It rises whenever the character changes, or its sheet does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  Character character_;
  std::uint64_t revision_ = 1;
};

}  // namespace troupe::studio
