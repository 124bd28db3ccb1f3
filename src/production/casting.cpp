#include "production/casting.hpp"

#include "base/text.hpp"
#include "disk/disk.hpp"
#include "score/place.hpp"

namespace troupe::production {

std::string own_character(const Document& document) {
  if (!document.is_character()) return {};
  const std::string path = document.path.string();
  return is_stock_character(path) ? "./" + path : path;
}

Diagnostic is_no_score(const fs::path& file) {
  return {.file = file.string(),
          .cause = "this is a character, not a score",
          .remedy = "name it with --character, and give a score for it to perform"};
}

Result<const Actor*> Casting::load(const std::string& source) {
  auto found = loaded_.find(source);
  if (found == loaded_.end()) {
    // A folder of avatars would otherwise stay in memory whole.
    std::erase_if(loaded_, [&](const auto& entry) {
      return entry.first != arguments_.source && !is_stock_character(entry.first);
    });
    Report report;
    found = loaded_.emplace(source, load_actor(disk(), source, arguments_.idle, report)).first;
    listener_.tell(report);
  }
  if (!found->second) return failure(found->second.error());
  return &*found->second;
}

Result<const Actor*> Casting::actor_for(const Document& document, const Clip* clip) {
  if (insisted_) return *insisted_;
  if (!arguments_.source.empty()) return load(arguments_.source);
  if (document.is_character()) return load(own_character(document));
  if (clip == nullptr || !needs_a_character(*clip)) return nullptr;
  if (!to_draw_) {
    if (directs_a_character(*clip))
      listener_.tell({Severity::note, document.path.string(), place_of(clip->name()),
                      "it directs a character, but none plays it", "name one with --character"});
    return nullptr;
  }
  const std::string name(stock_character_for(*clip));
  listener_.tell({Severity::note, document.path.string(), place_of(clip->name()),
                  "the built-in " + in_quotes(name) + " plays it", "choose another with --character"});
  return load(name);
}

bool Casting::is_spontaneous(const Document& document) const {
  return !arguments_.still &&
         !(arguments_.source.empty() && document.is_character() && !document.is_standing_by);
}

}  // namespace troupe::production
