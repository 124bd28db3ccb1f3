#pragma once

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "production/ranges.hpp"
#include "troupe/base/time.hpp"

// Options whose text is checked as it is parsed. CLI11 is slow to compile, so only main.cpp includes this.

namespace troupe::cli {

/// Adds an option whose text `parse` turns into a value, or else into nothing, which is wrong usage.
template <class Target, class Parse>
CLI::Option* add_parsed(CLI::App& command, const std::string& name, const std::string& type, Target& target,
                        const std::string& expected, Parse parse, const std::string& help) {
  const auto store = [&target, name, expected, parse](const std::string& text) {
    const auto value = parse(text);
    if (!value)
      throw CLI::ValidationError(
          fmt::format("{} must be {}, not {}", name.substr(0, name.find(',')), expected, in_quotes(text)));
    target = *value;
  };
  return command.add_option_function<std::string>(name, store, help)->type_name(type);
}

template <class Target, class Number>
void add_number(CLI::App& command, const std::string& name, const std::string& type, Target& target,
                Number min, Number max, const std::string& help) {
  add_parsed(
      command, name, type, target, fmt::format("a number from {} to {}", min, max),
      [=](const std::string& text) { return number_in(text, min, max); }, help);
}

template <class Target, class Number>
void add_number(CLI::App& command, const std::string& name, const std::string& type, Target& target,
                production::Range<Number> range, const std::string& help) {
  add_number(command, name, type, target, range.least, range.most, help);
}

template <class Target>
CLI::Option* add_time(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
  const auto parse = [](const std::string& text) -> std::optional<Time> {
    // Whole numbers are read exactly, since a double cannot hold every time that repeats reach.
    const std::int64_t most_ms = production::ranges::time_ms.most;
    if (const auto ms = number_in<std::int64_t>(text, 0, most_ms)) return milliseconds(*ms);
    const auto ms = number_in<double>(text, 0, static_cast<double>(most_ms));
    return ms ? Time::from_ms(*ms) : std::nullopt;
  };
  return add_parsed(command, name, "MS", target, "a time in milliseconds", parse, help);
}

/// `words` are the names of `Enum`'s values, in order.
template <class Enum, class Target, class Words = std::vector<std::string_view>>
void add_choice(CLI::App& command, const std::string& name, Target& target, const Words& words,
                const std::string& help) {
  const auto parse = [words](const std::string& text) -> std::optional<Enum> {
    const auto found = std::find(words.begin(), words.end(), lower_case(text));
    return found != words.end() ? std::optional(static_cast<Enum>(found - words.begin())) : std::nullopt;
  };
  add_parsed(command, name, fmt::format("{}", fmt::join(words, "|")), target,
             fmt::format("{}", fmt::join(words, " or ")), parse, help);
}

}  // namespace troupe::cli
