#include "production/playable.hpp"

#include "troupe/base/limits.hpp"

namespace troupe::production {

void stand_by(Document& document, std::optional<Time> until) {
  document.is_standing_by = document.is_character() && document.score.timelines.empty();
  if (document.is_standing_by)
    document.score.timelines.push_back({.name = document.path.stem().string(),
                                        .end = std::min(until.value_or(4000_ms), limits::timeline_length)});
}

Playable read_playable(const PlayArguments& arguments, Assets& assets, Listener& listener) {
  std::vector<Document> documents;
  Report report;
  for_each_document(arguments.input, listener, report, [&](Document& document) {
    assets.name_sounds(document);
    stand_by(document, arguments.until);
    documents.push_back(std::move(document));
  });
  // A bad clip is a failure only if the user did not ask for a good one by name.
  const bool chose = !arguments.clip.empty() || !arguments.triggers.empty();
  if (chose && !documents.empty()) excuse_errors(report);
  listener.tell(report);
  return {std::move(documents), report.count(Severity::error) > 0};
}

}  // namespace troupe::production
