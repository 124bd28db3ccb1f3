#pragma once

#include "commands.hpp"
#include "inputs.hpp"

// `convert` and `render`, for other commands and for scores that were made and not read.

namespace troupe::cli {

/// The writable format that `name` gives, or if that is empty, the output's extension.
std::optional<FormatInfo> output_format(const fs::path& output, const std::string& name);
/// For when there is none. `others` continues the list of formats.
Exit refuse_format(const std::string& output, const std::string& name, std::string_view others = {});
Exit convert_made(Document document, const ConvertArguments& arguments, const FormatInfo& format);
/// Into a folder for each, within the output.
Exit convert_for_platforms(const ConvertArguments& arguments, std::vector<FormatInfo> platforms);

/// The format to convert to, or none if the output is to be rendered. If it is neither, the user is told.
tl::expected<std::optional<FormatInfo>, Exit> format_to_make(const RenderArguments& arguments);
Exit render_made(Document document, const RenderArguments& arguments);

}  // namespace troupe::cli
