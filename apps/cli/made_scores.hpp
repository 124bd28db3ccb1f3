#pragma once

#include "commands.hpp"
#include "production/conversion.hpp"

// `convert` and `render`, for other commands and for scores that were made and not read.

namespace troupe::cli {

Exit convert_made(Document document, const ConvertArguments& arguments, const FormatInfo& format);
/// Shows what a conversion did.
Exit conclude(const Converted& converted, const fs::path& input, bool with_summary);

/// The format to convert to, or none if the output is to be rendered. If it is neither, the user is told.
tl::expected<std::optional<FormatInfo>, Exit> format_to_make(const RenderArguments& arguments);
Exit render_made(Document document, const RenderArguments& arguments);

}  // namespace troupe::cli
