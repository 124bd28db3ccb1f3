#include "production/pick.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace troupe::production {

Result<Pick> find_clip(const std::vector<Document>& documents, const std::string& clip) {
  std::vector<std::string> names;
  for (const Document& document : documents) {
    if (find_timeline(document.score, clip) != nullptr) return Pick{&document, clip};
    add_clip_names(document.score, names);
  }
  return failure(no_such_clip(clip, names));
}

Result<Pick> choose_clip(const std::vector<Document>& documents, const PlayArguments& arguments,
                         Listener& listener) {
  if (!arguments.clip.empty()) return find_clip(documents, arguments.clip);
  std::vector<std::string> names;
  for (const Document& document : documents) add_clip_names(document.score, names);
  if (names.empty()) return failure("", "there is no clip to play");
  if (names.size() > 1) {
    listener.tell({Severity::note, arguments.input, "",
                   fmt::format("using {}, the first of {} clips", in_quotes(names[0]), names.size()),
                   "choose another with --clip"});
  }
  return find_clip(documents, names[0]);
}

}  // namespace troupe::production
