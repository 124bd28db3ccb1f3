#include "formats/vector/trace.hpp"

#include "score/place.hpp"
#include "score/visit.hpp"

namespace troupe::vector {
namespace {

// Not UTF-8, so no member of a file has this name.
constexpr std::string_view tag_name = "\xff";

}  // namespace

bool Trace::is_tag(const JsonMember& extra) {
  return extra.name == tag_name;
}

void Trace::tag(Extras& extras, Origin origin) {
  set(extras, tag_name, origins_.size());
  origins_.push_back(std::move(origin));
}

void Trace::tag(Score& score) {
  for (Timeline& timeline : score.timelines) {
    for (Track& track : timeline.tracks) {
      const std::string place = place_of(timeline.name, track.name);
      std::visit(Overloaded{[](Curve&) {}, [](Launches&) {}, [](Media&) {},
                            [&](auto& content) {
                              std::size_t index = 0;
                              for (auto& item : content.items)
                                this->tag(item.extras, {place, item.time, index++});
                            }},
                 track.content);
    }
  }
}

void Trace::tag(Lane& lane, const Track& track) {
  const std::string place = place_of(clip_, track.name);
  std::size_t index = 0;
  for (Item& item : lane.items) tag(extras_of(item), {place, time_of(item), index++});
}

void Trace::credit(Kind kind, const Track& track) {
  credited_[kind] = track.name;
}

Origin Trace::whole_clip() const {
  return {place_of(clip_)};
}

Origin Trace::origin_of(Kind kind, const Item& item) const {
  const Json* tag = find(extras_of(item), tag_name);
  const double* index = tag != nullptr ? tag->number() : nullptr;
  if (index != nullptr && *index >= 0 && *index < static_cast<double>(origins_.size()))
    return origins_[static_cast<std::size_t>(*index)];
  const auto credited = credited_.find(kind);
  return {place_of(clip_, credited != credited_.end() ? credited->second : track_name(kind)), time_of(item)};
}

void Trace::lose(Kind kind, const Item& item, std::string cause, std::string remedy) {
  losses.add(origin_of(kind, item), std::move(cause), std::move(remedy));
}

}  // namespace troupe::vector
