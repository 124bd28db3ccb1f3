#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "formats/troupe/document.hpp"
#include "score/place.hpp"
#include "score/rules.hpp"
#include "score/visit.hpp"

namespace troupe::troupe_file {
namespace {

// The rules speak of places in the score, such as `clip "wave", track "head", 330 ms`. This finds them in the
// file.
class Locator {
 public:
  Locator(const Draft& draft, const Report& faults) {
    for (const Diagnostic& fault : faults.items) {
      for (std::string_view place = fault.place; !place.empty(); place = outer(place))
        found_[std::string(place)];
    }
    for (std::size_t i = 0; i < draft.score.effects.size(); ++i) {
      const Effect& effect = draft.score.effects[i];
      owner_ = effect.name;
      if (owner_.empty()) mark(fmt::format("effect {}", i + 1), *draft.effect_sources[i]);
      const std::string place = place_of_effect(owner_);
      const auto* curve = std::get_if<Curve>(&effect.shape);
      if (!mark(place, *draft.effect_sources[i]) || curve == nullptr) continue;
      const Json* source = first_of(*draft.effect_sources[i], "items");
      for (const Key& key : curve->items) mark(place + ", " + to_string(key.time), *source++);
    }
    for (std::size_t i = 0; i < draft.score.timelines.size(); ++i) {
      const Timeline& timeline = draft.score.timelines[i];
      owner_ = timeline.name;
      const Json& source = *draft.timeline_sources[i];
      if (owner_.empty()) mark(fmt::format("clip {}", i + 1), source);
      if (mark(place_of(owner_), source)) mark_inside(timeline, source);
    }
  }

  struct Found {
    const Json* source = nullptr;
    std::string_view owner;  // The effect's or timeline's name.
    int count = 0;
  };

  /// The narrowest part of the file that is sure to hold `place`, or null for the score as a whole.
  [[nodiscard]] const Found* find(std::string_view place) const {
    const Found* best = nullptr;
    for (; !place.empty() && (best == nullptr || best->count > 1); place = outer(place)) {
      if (const Found& found = found_.at(std::string(place)); found.count > 0) best = &found;
    }
    return best;
  }

 private:
  static std::string_view outer(std::string_view place) {
    const std::size_t comma = place.rfind(", ");
    return comma == std::string_view::npos ? std::string_view() : place.substr(0, comma);
  }

  static const Json* first_of(const Json& source, std::string_view list) {
    const Json* member = source.find(list);
    return member != nullptr && member->array() != nullptr ? member->array()->data() : nullptr;
  }

  bool mark(const std::string& place, const Json& source) {
    const auto wanted = found_.find(place);
    if (wanted == found_.end()) return false;
    wanted->second = {&source, owner_, wanted->second.count + 1};
    return true;
  }

  void mark_inside(const Timeline& timeline, const Json& source) {
    const Json* marker_source = first_of(source, "markers");
    for (const Marker& marker : timeline.markers) {
      mark(place_of_marker(owner_, marker.name), *marker_source++);
    }
    const Json* track_source = first_of(source, "tracks");
    for (const Track& track : timeline.tracks) {
      const Json& written = *track_source++;
      if (!mark(place_of(owner_, track.name), written) || std::holds_alternative<Media>(track.content))
        continue;
      const Json* item_source = first_of(written, "items");
      for_each_item(track,
                    [&](const auto& item) { mark(place_of(owner_, track.name, item.time), *item_source++); });
    }
  }

  std::unordered_map<std::string, Found> found_;
  std::string_view owner_;
};

using Names = std::unordered_set<std::string>;

// Adds each timeline that launches one of `broken`, however indirectly.
void add_launchers(const Draft& draft, Names& broken, Report& report) {
  struct Launcher {
    std::size_t timeline;
    const Track* track;
    Time time;
  };
  std::unordered_map<std::string_view, std::vector<Launcher>> launchers;
  for (std::size_t i = 0; i < draft.score.timelines.size(); ++i) {
    for (const Track& track : draft.score.timelines[i].tracks) {
      for (const Launch& launch : launches_of(track))
        launchers[launch.effect].push_back({i, &track, launch.time});
    }
  }
  std::vector<std::string> pending(broken.begin(), broken.end());
  std::sort(pending.begin(), pending.end());
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const std::string launched = pending[next];
    for (const Launcher& launcher : launchers[launched]) {
      const std::string& name = draft.score.timelines[launcher.timeline].name;
      if (!broken.insert(name).second) continue;
      report.error(place_at(*draft.timeline_sources[launcher.timeline],
                            place_of(name, launcher.track->name, launcher.time)),
                   fmt::format("it launches {}, which has an error", in_quotes(launched)));
      pending.push_back(name);
    }
  }
}

template <class Record>
void erase_named(const Names& names, std::vector<Record>& records, std::vector<const Json*>& sources) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (names.contains(records[i].name)) continue;
    std::swap(records[kept], records[i]);
    sources[kept++] = sources[i];
  }
  records.resize(kept);
  sources.resize(kept);
}

void leave_out(Names broken, Draft& draft, Report& report) {
  if (broken.empty()) return;
  add_launchers(draft, broken, report);
  erase_named(broken, draft.score.effects, draft.effect_sources);
  erase_named(broken, draft.score.timelines, draft.timeline_sources);
}

}  // namespace

Result<Score> keep_valid(Draft draft, Report& report) {
  leave_out({draft.unreadable.begin(), draft.unreadable.end()}, draft, report);
  // One fault can hide another, so what is left is judged again.
  for (Report faults = validate(draft.score); !faults.items.empty(); faults = validate(draft.score)) {
    const Locator locator(draft, faults);
    Names broken;
    for (Diagnostic& fault : faults.items) {
      const Locator::Found* found = locator.find(fault.place);
      if (found == nullptr) return failure(std::move(fault));
      broken.emplace(found->owner);
      fault.place = place_at(*found->source, fault.place);
      report.items.push_back(std::move(fault));
    }
    leave_out(std::move(broken), draft, report);
  }
  return std::move(draft.score);
}

}  // namespace troupe::troupe_file
