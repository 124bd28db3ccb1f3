#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "console.hpp"
#include "made_scores.hpp"
#include "production/outputs.hpp"

namespace troupe::cli {

Exit export_touch(const ExportArguments& arguments) {
  std::vector<std::string> all;
  for (const FormatInfo& format : formats()) {
    if (format.writable && format.touch_only && (all.empty() || all.back() != format.name))
      all.emplace_back(format.name);
  }
  std::vector<FormatInfo> chosen;
  for (const std::string& name : arguments.formats.empty() ? all : arguments.formats) {
    const std::optional<FormatInfo> format = output_format({}, name);
    if (!format || !format->touch_only)
      return wrong_usage("there is no platform named " + in_quotes(name),
                         fmt::format("choose from {}", fmt::join(all, ", ")));
    const auto is_it = [&](const FormatInfo& each) { return each.name == format->name; };
    if (std::none_of(chosen.begin(), chosen.end(), is_it)) chosen.push_back(*format);
  }

  ConvertArguments into_folder = arguments.convert;
  const fs::path output = into_folder.output;
  if (output.empty() || output.native() == standard_output || (format_by_name(output) && !is_folder(output)))
    return wrong_usage("an export fills a folder", "`troupe convert` writes one file");
  into_folder.output = (output / "").string();
  return conclude(convert_for_platforms(into_folder, std::move(chosen), terminal()), into_folder.input, true);
}

}  // namespace troupe::cli
