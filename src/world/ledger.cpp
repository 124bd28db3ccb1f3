#include "world/ledger.hpp"

#include "troupe/schema/values.hpp"

namespace troupe::world {

Ledger::Standing& Ledger::standing(Slot slot) {
  if (slot >= standings_.size()) standings_.resize(slot + 1);
  return standings_[slot];
}

void Ledger::note_restored(Slot slot) {
  standing(slot) = entities_.has(slot, component::persistence) ? Standing::saved : Standing::fleeting;
}

void Ledger::disown(std::span<const Slot> slots) {
  std::vector<EntityId> ids;
  for (const Slot slot : slots) {
    standing(slot) = Standing::fleeting;
    ids.push_back(entities_.id(slot));
  }
  const auto is_gone = [&](EntityId id) { return std::binary_search(ids.begin(), ids.end(), id); };
  std::erase_if(urgent_, is_gone);
  std::erase_if(unsaved_, is_gone);
}

bool Ledger::note_urgent(Slot slot) {
  const bool is_persistent = entities_.has(slot, component::persistence);
  if (!is_persistent && standing(slot) == Standing::fleeting && !keeps_fleeting_) return false;
  const Standing gone =
      entities_[slot].is_deleted || keeps_fleeting_ ? Standing::fleeting : Standing::dropped;
  standing(slot) = is_persistent ? Standing::saved : gone;
  urgent_.push_back(entities_.id(slot));
  return true;
}

void Ledger::note_news() {
  for (const Slot slot : entities_.changed()) {
    if (standing(slot) != Standing::saved || !entities_.news(slot).is_written) continue;
    standing(slot) = Standing::unsaved;
    unsaved_.push_back(entities_.id(slot));
  }
}

void Ledger::respond_when_stored(WorkerKey worker, RequestId request, std::int64_t number) {
  waiting_.push_back({serial_, worker, request, number});
}

schema::Entity Ledger::saved_form(Slot slot) const {
  schema::Entity entity = entities_.copy(slot);
  for (auto& [id, data] : entity.components) data = schema::without_transient(schema_, id, data);
  return entity;
}

std::optional<Changes> Ledger::take(bool all, EntityId next_id) {
  std::vector<EntityId> ids = std::exchange(urgent_, {});
  if (all) {
    note_news();
    ids.insert(ids.end(), unsaved_.begin(), unsaved_.end());
    unsaved_.clear();
  }
  const bool is_awaited = !waiting_.empty() && waiting_.back().serial == serial_;
  if (ids.empty() && !is_awaited && (!all || next_id == stored_next_id_)) return std::nullopt;

  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  Changes changes{.serial = serial_++, .next_id = stored_next_id_ = next_id};
  for (const EntityId id : ids) {
    const std::optional<Slot> slot = entities_.find(id);
    if (slot && (keeps_fleeting_ || entities_.has(*slot, component::persistence))) {
      note_restored(*slot);
      changes.saved.push_back(saved_form(*slot));
    } else {
      changes.dropped.push_back(id);
    }
  }
  return changes;
}

void Ledger::committed(std::uint64_t serial) {
  for (; !waiting_.empty() && waiting_.front().serial <= serial; waiting_.pop_front())
    roster_.respond(waiting_.front().worker, waiting_.front().request, waiting_.front().number);
}

void Ledger::give_up(std::uint64_t serial, std::string_view reason) {
  const Outcome outcome =
      refuse(Status::internal_error, "it was carried out, but is not stored yet: " + std::string(reason));
  for (; !waiting_.empty() && waiting_.front().serial <= serial; waiting_.pop_front())
    roster_.respond(waiting_.front().worker, waiting_.front().request, outcome);
}

void Ledger::failed(const Changes& changes, std::string_view reason) {
  give_up(changes.serial, reason);
  for (const schema::Entity& entity : changes.saved) urgent_.push_back(entity.id);
  urgent_.insert(urgent_.end(), changes.dropped.begin(), changes.dropped.end());
  stored_next_id_ = 0;
}

}  // namespace troupe::world
