#include <fmt/format.h>

#include "console.hpp"
#include "made_scores.hpp"

namespace troupe::cli {
namespace {

/// `made`, if given, stands in for what the input holds.
Exit convert_from(const ConvertArguments& arguments, const FormatInfo& format, std::optional<Document> made) {
  const Result<Converted> converted = convert_input(arguments, format, terminal(), std::move(made));
  if (!converted) return refuse(converted.error());
  return conclude(*converted, arguments.input, is_folder(arguments.input));
}

}  // namespace

Exit conclude(const Converted& converted, const fs::path& input, bool with_summary) {
  print(converted.streamed);
  tell(converted.report, input);
  const std::size_t errors = converted.report.count(Severity::error);
  if (with_summary) {
    tell_summary(
        fmt::format("{} written{}: {}, {}", counted(converted.written, "file"),
                    converted.left_alone > 0 ? fmt::format(", {} left alone", converted.left_alone) : "",
                    counted(errors, "error"), counted(converted.report.count(Severity::warning), "warning")));
  }
  return status_of(errors > 0);
}

Exit convert(const ConvertArguments& arguments) {
  const auto format = output_format(arguments.output, arguments.format);
  if (!format) return wrong_usage(no_such_format(arguments.output, arguments.format));
  return convert_from(arguments, *format, std::nullopt);
}

Exit convert_made(Document document, const ConvertArguments& arguments, const FormatInfo& format) {
  return convert_from(arguments, format, std::move(document));
}

}  // namespace troupe::cli
