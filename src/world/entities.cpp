#include "world/entities.hpp"

#include <cstring>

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
  told_.resize(numbers_.end());
  slots_.emplace(entity.id, slot);
  told_[slot] = {entity.id};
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

void Entities::move(Slot slot, const Coordinates& to, bool is_quiet) {
  grid_.put(slot, to);
  list_as_changed(slot, News::moved);
  news_[slot].is_written = true;
  if (!is_quiet) news_[slot].is_loud = true;
}

void Entities::note(Slot slot, std::uint8_t what) {
  grid_.touch(slot);
  list_as_changed(slot, what);
}

void Entities::list_as_changed(Slot slot, std::uint8_t what) {
  if (news_[slot].what == 0) changed_.push_back(slot);
  news_[slot].what |= what;
}

void Entities::encode_moves() {
  for (const Slot slot : changed_) {
    News& news = news_[slot];
    const Coordinates* at = grid_.find(slot);
    if ((news.what & News::moved) == 0 || at == nullptr) continue;
    Told& told = told_[slot];
    const Quanta to = quantise(*at, precision_m_);
    const Place step{told.id, to[0] - told.quanta[0], to[1] - told.quanta[1], to[2] - told.quanta[2]};
    if ((step.x | step.y | step.z) == 0) continue;
    told.quanta = to;

    std::array<char, most_step_bytes> bytes{};
    const auto size = static_cast<std::size_t>(write_step(bytes.data(), step) - bytes.data());
    news.has_jumped = size > news.step.size();
    news.step_size = news.has_jumped ? 0 : size;
    std::memcpy(news.step.data(), bytes.data(), news.step.size());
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
  grid_.next_round();
}

std::span<const Slot> Entities::having(ComponentId component) const {
  const auto entry = having_.find(component);
  return entry == having_.end() ? std::span<const Slot>() : entry->second;
}

std::string Entities::data(Slot slot, ComponentId component) const {
  const Record::Stored* stored = find_component(records_[slot].components, component);
  if (stored == nullptr) return {};
  return component == component::position ? position_data(*grid_.find(slot)) : stored->data;
}

schema::Entity Entities::copy(Slot slot) const {
  schema::Entity entity{id(slot)};
  for (const Record::Stored& stored : records_[slot].components)
    entity.components.emplace(stored.component, data(slot, stored.component));
  return entity;
}

}  // namespace troupe::world
