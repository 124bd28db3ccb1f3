#include "devices/vmc/osc.hpp"

#include <bit>

#include "score/visit.hpp"

namespace troupe::devices::vmc {
namespace {

constexpr std::size_t word_size = 4;

void append_word(std::string& bytes, std::uint32_t word) {
  for (int shift = 24; shift >= 0; shift -= 8) bytes.push_back(static_cast<char>(word >> shift));
}

/// At least one NUL ends it, on a word's boundary.
void append_text(std::string& bytes, std::string_view text) {
  bytes.append(text).append(word_size - text.size() % word_size, '\0');
}

std::string message_of(std::string_view address, std::initializer_list<OscWriter::Argument> arguments) {
  constexpr std::string_view type_letters = "ifs";  // In the order of `Argument`.
  std::string types = ",";
  for (const OscWriter::Argument& argument : arguments) types += type_letters[argument.index()];

  std::string message;
  append_text(message, address);
  append_text(message, types);
  const auto append =
      Overloaded{[&](std::string_view text) { append_text(message, text); },
                 [&](auto number) { append_word(message, std::bit_cast<std::uint32_t>(number)); }};
  for (const OscWriter::Argument& argument : arguments) std::visit(append, argument);
  return message;
}

std::string empty_bundle() {
  std::string bundle;
  append_text(bundle, "#bundle");
  // A time tag of 1 means "now".
  append_word(bundle, 0);
  append_word(bundle, 1);
  return bundle;
}

}  // namespace

void OscWriter::add(std::string_view address, std::initializer_list<Argument> arguments) {
  const std::string message = message_of(address, arguments);
  if (bundles_.empty() || bundles_.back().size() + word_size + message.size() > largest_bundle)
    bundles_.push_back(empty_bundle());
  append_word(bundles_.back(), static_cast<std::uint32_t>(message.size()));
  bundles_.back() += message;
}

}  // namespace troupe::devices::vmc
