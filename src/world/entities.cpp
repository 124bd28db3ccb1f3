#include "world/entities.hpp"

#include <cstdlib>
#include <utility>

#include "schema/changes.hpp"
#include "world/protocol.hpp"

namespace troupe::world {
namespace {

template <class Item>
Item& insert_in_order(std::vector<Item>& list, Item item) {
  const auto after = std::partition_point(list.begin(), list.end(),
                                          [&](const Item& each) { return each.component < item.component; });
  return *list.insert(after, std::move(item));
}

}  // namespace

Slot Entities::add(const schema::Entity& entity) {
  const Slot slot = numbers_.take();
  records_.resize(numbers_.end());
  news_.resize(numbers_.end());
  whereabouts_.resize(numbers_.end());
  slots_.insert(entity.id, slot);
  whereabouts_[slot] = {.id = entity.id, .is_placed = entity.components.contains(component::position)};
  records_[slot].components.reserve(entity.components.size());
  for (const auto& [id, data] : entity.components) {
    insert(slot, id, id == component::position ? std::string() : data);
    if (id == component::position) move(slot, read_position(data), true);
  }
  note(slot, News::restructured);
  news_[slot].is_written = false;
  return slot;
}

void Entities::remove(Slot slot) {
  Record& record = records_[slot];
  for (const Record::Stored& stored : record.components) unlist(stored);
  record.components.clear();
  record.interest.reset();
  record.is_deleted = true;
  whereabouts_[slot].is_placed = false;
  grid_.erase(slot);
  slots_.erase(id(slot));
  note(slot, News::restructured);
}

void Entities::insert(Slot slot, ComponentId component, std::string data) {
  std::vector<Slot>& having = having_[component];
  insert_in_order(records_[slot].components,
                  {component, static_cast<std::uint32_t>(having.size()), std::move(data)});
  having.push_back(slot);
}

void Entities::unlist(const Record::Stored& stored) {
  std::vector<Slot>& having = having_[stored.component];
  find_component(records_[having.back()].components, stored.component)->index = stored.index;
  having[stored.index] = having.back();
  having.pop_back();
}

Change& Entities::change_of(Slot slot, ComponentId component) {
  note(slot, News::updated);
  news_[slot].is_written = true;
  std::vector<Change>& changes = records_[slot].changes;
  Change* change = find_component(changes, component);
  return change != nullptr ? *change : insert_in_order(changes, {.component = component});
}

void Entities::put_component(Slot slot, ComponentId component, std::string data) {
  if (!has(slot, component)) {
    insert(slot, component, {});
    change_of(slot, component).is_new = true;
    note(slot, News::restructured);
  }
  const schema::Update whole = schema::replacement(this->data(slot, component), data);
  update(slot, component, whole, std::move(data), false);
}

void Entities::remove_component(Slot slot, ComponentId component) {
  // If it is back by the tick, viewers hear only of the difference.
  put_component(slot, component, {});
  std::vector<Record::Stored>& components = records_[slot].components;
  const Record::Stored* stored = find_component(components, component);
  unlist(*stored);
  components.erase(components.begin() + (stored - components.data()));
  note(slot, News::restructured);
}

void Entities::update(Slot slot, ComponentId component, const schema::Update& update, std::string data,
                      bool is_quiet) {
  find_component(records_[slot].components, component)->data = std::move(data);
  Change& change = change_of(slot, component);
  schema::merge(change.update, update);
  change.is_quiet = change.is_quiet && is_quiet;
}

inline void Entities::encode_step(Whereabouts& where, News& news) const {
  const Quanta from = std::exchange(where.quanta, quantise(where.at, precision_m_));
  const Place step{where.id, where.quanta[0] - from[0], where.quanta[1] - from[1], where.quanta[2] - from[2]};
  const auto spread = static_cast<std::uint64_t>(std::abs(step.x) | std::abs(step.y) | std::abs(step.z));
  constexpr std::uint64_t longest = 1 << 27;  // Three axes under this and an id fit `step`.
  news.has_jumped = spread >= longest;
  if (spread != 0 && !news.has_jumped) news.step_size = write_step(news.step.data(), step) - news.step.data();
}

void Entities::publish() {
  constexpr std::size_t lead = 16;  // Enough entities to cover a fetch from memory.
  for (std::size_t i = 0; i < changed_.size(); ++i) {
    if (i + lead < changed_.size()) {
      const Slot coming = changed_[i + lead];
      grid_.prepare(coming);
      prefetch(&whereabouts_[coming]);
      prefetch(&news_[coming]);
    }
    const Slot slot = changed_[i];
    Whereabouts& where = whereabouts_[slot];
    if (news_[slot].what != News::moved || news_[slot].is_loud) eventful_.push_back(slot);
    if (!where.is_placed) continue;
    grid_.put(slot, where.at);
    encode_step(where, news_[slot]);
  }
}

void Entities::forget_changes() {
  for (const Slot slot : changed_) {
    const bool only_moved = news_[slot].what == News::moved;
    news_[slot] = {};
    if (only_moved) continue;
    records_[slot].changes = std::vector<Change>();
    if (!records_[slot].is_deleted) continue;
    records_[slot] = {};
    numbers_.give_back(slot);
  }
  changed_.clear();
  eventful_.clear();
  grid_.next_round();
}

std::span<const Slot> Entities::having(ComponentId component) const {
  const auto entry = having_.find(component);
  return entry == having_.end() ? std::span<const Slot>() : entry->second;
}

std::string Entities::data(Slot slot, ComponentId component) const {
  const Record::Stored* stored = find_component(records_[slot].components, component);
  if (stored == nullptr) return {};
  return component == component::position ? position_data(*position(slot)) : stored->data;
}

schema::Entity Entities::copy(Slot slot) const {
  schema::Entity entity{id(slot)};
  if (records_[slot].dormant) entity.components = *records_[slot].dormant;
  for (const Record::Stored& stored : records_[slot].components)
    entity.components.emplace(stored.component, data(slot, stored.component));
  return entity;
}

}  // namespace troupe::world
