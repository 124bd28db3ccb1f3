#include "production/export_casting.hpp"

#include "disk/disk.hpp"

namespace troupe::production {

Result<void> ExportCasting::choose(std::string_view format, const Document& document, Report& report) {
  if (document.format == "character") return failure(is_no_score(document.path));
  performer_.spontaneous = casting_.is_spontaneous(document);
  return cast_.choose({.format = format,
                       .score = document.score,
                       .score_format = document.format,
                       .named = arguments_.source,
                       .own = own_character(document),
                       .idle = arguments_.idle,
                       .files = disk(),
                       .load = [this](const std::string& source) { return casting_.load(source); }},
                      report);
}

ExportOptions ExportCasting::completed(ExportOptions options) const {
  options.performer = performer_;
  return cast_.completed(std::move(options));
}

}  // namespace troupe::production
