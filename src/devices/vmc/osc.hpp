#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace troupe::devices::vmc {

/// Writes Open Sound Control messages, in order, into bundles that are to be acted on at once.
class OscWriter {
 public:
  /// What the smallest IPv6 packet holds, so that no network splits a bundle.
  static constexpr std::size_t largest_bundle = 1232;

  /// Text holds no NUL.
  using Argument = std::variant<std::int32_t, float, std::string_view>;

  /// A message that is too large for any bundle has one to itself.
  void add(std::string_view address, std::initializer_list<Argument> arguments = {});

  /// Each is one datagram.
  [[nodiscard]] std::span<const std::string> bundles() const { return bundles_; }

 private:
  std::vector<std::string> bundles_;
};

}  // namespace troupe::devices::vmc
