#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "production/arguments.hpp"
#include "production/inputs.hpp"

// Scores into files of any format.

namespace troupe::production {

/// The writable format that `name` gives, or if that is empty, the output's extension.
std::optional<FormatInfo> output_format(const fs::path& output, const std::string& asked);
/// For when there is none. `others` continues the list of formats.
Diagnostic no_such_format(const std::string& output, const std::string& name, std::string_view others = {});

struct Converted {
  Report report;  ///< What was lost, and as errors, what could not be read or written.
  std::size_t written = 0;
  std::size_t left_alone = 0;
  std::string streamed;  ///< The bytes, if the output is `standard_output`.
};

/// `made`, if given, stands in for what the input holds.
[[nodiscard]] Result<Converted> convert_input(const ConvertArguments& arguments, const FormatInfo& format,
                                              Listener& listener, std::optional<Document> made = {});

/// Into a folder for each, within the output.
[[nodiscard]] Converted convert_for_platforms(const ConvertArguments& arguments,
                                              std::vector<FormatInfo> platforms, Listener& listener);

}  // namespace troupe::production
