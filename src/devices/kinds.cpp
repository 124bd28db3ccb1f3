#include "devices/kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/text.hpp"
#include "devices/sdl/sdl_kinds.hpp"
#include "devices/vector/stock.hpp"
#include "devices/vector/unlocked.hpp"
#include "devices/vmc/vmc.hpp"

namespace troupe::devices {
namespace {

constexpr Time longest_latency = 5000_ms;

/// Such as "40", "-12.5" or "+40ms".
std::optional<Time> latency_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  if (lower_case(text).ends_with("ms")) text.remove_suffix(2);
  double ms = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), ms);
  return error == std::errc() && end == text.data() + text.size() ? Time::from_ms(ms) : std::nullopt;
}

Result<const Kind*> kind_named(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Kind& kind : kinds()) {
    if (equal_ignoring_case(name, kind.name)) return &kind;
    names.push_back(kind.name);
  }
  const std::string guess = did_you_mean(name, names);
  return failure({}, "there is no kind of device named " + in_quotes(name),
                 guess.empty() ? fmt::format("the kinds are {}", fmt::join(names, ", ")) : guess);
}

}  // namespace

std::span<const Kind> kinds() {
  static const std::array table = {
      vector::stock_kind, vector::unlocked_kind, speaker_kind, gamepad_kind, vmc_kind,
  };
  return table;
}

std::string Choice::name() const {
  return std::string(kind->name) + (which.empty() ? "" : ":") + which;
}

Result<Choice> parse_choice(std::string_view text) {
  Choice choice;
  if (const std::size_t at = text.rfind('@'); at != std::string_view::npos) {
    const std::optional<Time> latency = latency_in(text.substr(at + 1));
    if (!latency || std::abs(latency->us) > longest_latency.us) {
      return failure(
          {}, "the latency in " + in_quotes(text) + " is not a number within ±" + to_string(longest_latency),
          "write it as in speaker@120, and end a name that holds an @ with @0");
    }
    choice.latency = *latency;
    text = text.substr(0, at);
  }
  const std::size_t colon = text.find(':');
  if (colon != std::string_view::npos) choice.which = text.substr(colon + 1);
  return kind_named(text.substr(0, colon)).map([&](const Kind* kind) {
    choice.kind = kind;
    return choice;
  });
}

std::vector<Listing> list_devices(Report& report) {
  std::vector<Listing> all;
  for (const Kind& kind : kinds()) {
    for (Listing& listing : kind.list(report)) all.push_back(std::move(listing));
  }
  return all;
}

}  // namespace troupe::devices
