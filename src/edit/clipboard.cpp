#include "edit/clipboard.hpp"

#include <map>

#include "score/extractor.hpp"
#include "score/names.hpp"
#include "score/rules.hpp"
#include "troupe/base/limits.hpp"

namespace troupe::edit {
namespace {

template <class Named>
auto find_in(std::vector<Named>& all, const std::string& name) {
  return std::find_if(all.begin(), all.end(), [&](const Named& each) { return each.name == name; });
}

/// Brings what a copy launches into a score's library.
class Library {
 public:
  Library(Score& score, Score& copied) : score_(score), copied_(copied), names_(score) {}

  /// Renames each launch to what it is called in the score.
  void adopt_launches(Timeline& timeline) {
    for (Track& track : timeline.tracks) {
      auto* launches = std::get_if<Launches>(&track.content);
      if (launches == nullptr) continue;
      for (Launch& launch : launches->items) launch.effect = adopt(launch.effect);
    }
  }

  /// Returns what the effect or timeline is called in the score.
  std::string adopt(const std::string& name) {
    if (const auto known = adopted_.find(name); known != adopted_.end()) return known->second;
    if (const auto effect = find_in(copied_.effects, name); effect != copied_.effects.end()) {
      const std::string given = share_or_add(*effect, score_.effects);
      auto* emote = std::get_if<Emote>(&find_in(score_.effects, given)->shape);
      if (given != name && emote != nullptr && emote->emote.empty()) emote->emote = name;
      return adopted_[name] = given;
    }
    Timeline inner = *find_in(copied_.timelines, name);
    adopt_launches(inner);
    return adopted_[name] = share_or_add(std::move(inner), score_.timelines);
  }

 private:
  template <class Named>
  std::string share_or_add(Named named, std::vector<Named>& all) {
    if (const auto own = find_in(all, named.name); own != all.end() && *own == named) return named.name;
    named.name = names_.claim(named.name);
    return all.emplace_back(std::move(named)).name;
  }

  Score& score_;
  Score& copied_;
  FreshNames names_;
  std::map<std::string, std::string> adopted_;
};

/// Whether the two differ in nothing but their items.
bool can_share(const Track& own, const Track& pasted) {
  if (own.name != pasted.name || own.content.index() != pasted.content.index()) return false;
  return std::visit(
      Overloaded{
          [](const Media&) { return false; },
          [&](const Curve& curve) { return curve.channels == std::get<Curve>(pasted.content).channels; },
          [&](const Moves& moves) { return moves.motor == std::get<Moves>(pasted.content).motor; },
          [](const auto&) { return true; }},
      own.content);
}

void append_items(Track& own, Track&& pasted) {
  std::visit(Overloaded{[](Media&) {},
                        [&](auto& content) {
                          auto& more = std::get<std::decay_t<decltype(content)>>(pasted.content).items;
                          content.items.insert(content.items.end(), std::move_iterator(more.begin()),
                                               std::move_iterator(more.end()));
                        }},
             own.content);
}

void move_by(Timeline& timeline, Time by) {
  for (Track& track : timeline.tracks) {
    for (std::size_t i = 0, count = item_count(track); i < count; ++i)
      visit_item(track, i, [&](auto& item) { item.time += by; });
  }
  for (Marker& marker : timeline.markers) marker.time += by;
}

}  // namespace

Result<Score> copy(const Score& score, const Selection& selection) {
  if (const Result<void> exists = check(selection, score); !exists) return failure(exists.error());
  const Timeline& source = score.timelines[selection.timeline];
  Timeline part{.name = source.name};
  for (std::size_t track = 0; track < source.tracks.size(); ++track) {
    const auto first = std::lower_bound(selection.items.begin(), selection.items.end(), ItemRef{track, 0});
    if (first == selection.items.end() || first->track != track) continue;
    erase_items(part.tracks.emplace_back(source.tracks[track]), [&](std::size_t index) {
      return !selection.contains({track, index});
    });
  }
  for (const std::size_t marker : selection.markers) part.markers.push_back(source.markers[marker]);
  if (const auto span = span_of(selection, score, {})) move_by(part, Time{} - span->start);
  return Extractor(score).part_for(part);
}

Result<Selection> paste(Draft& draft, std::size_t timeline, Score copied, Time time) {
  if (const auto lengths = played_lengths(copied); !lengths) return failure(lengths.error());
  Selection pasted{timeline};
  if (copied.timelines.empty()) return pasted;
  Timeline part = copied.timelines[0];
  move_by(part, std::clamp(time, Time{}, limits::timeline_length));
  const bool launches = !copied.effects.empty() || copied.timelines.size() > 1;
  if (launches) Library(draft.whole(), copied).adopt_launches(part);

  Timeline& own = draft.timeline(timeline);
  // Two tracks of one name stay two.
  std::vector<bool> is_taken(own.tracks.size());
  for (Track& track : part.tracks) {
    std::size_t index = 0;
    while (index < is_taken.size() && (is_taken[index] || !can_share(own.tracks[index], track))) ++index;
    const bool is_new = index == is_taken.size();
    const std::size_t first = is_new ? 0 : item_count(own.tracks[index]);
    if (is_new) {
      index = own.tracks.size();
      own.tracks.push_back(std::move(track));
    } else {
      is_taken[index] = true;
      append_items(own.tracks[index], std::move(track));
    }
    for (std::size_t i = first; i < item_count(own.tracks[index]); ++i) pasted.items.push_back({index, i});
  }
  std::sort(pasted.items.begin(), pasted.items.end());
  for (Marker& marker : part.markers) {
    pasted.markers.push_back(own.markers.size());
    own.markers.push_back(std::move(marker));
  }
  return pasted;
}

Result<void> merge(Draft& draft, Score other) {
  if (const auto lengths = played_lengths(other); !lengths) return failure(lengths.error());
  Score& score = draft.whole();
  Library library(score, other);
  for (const Effect& effect : other.effects) library.adopt(effect.name);
  for (const Timeline& timeline : other.timelines) library.adopt(timeline.name);
  if (other.timelines.empty()) return {};
  const Timeline* first = find_timeline(score, library.adopt(other.timelines[0].name));
  draft.select({static_cast<std::size_t>(first - score.timelines.data())});
  return {};
}

}  // namespace troupe::edit
