#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "world/roster.hpp"

namespace troupe::world {

/// What storage does not have yet, and the responses that wait until it does.
class Ledger {
 public:
  Ledger(const schema::Schema& schema, const Entities& entities, Roster& roster)
      : schema_(schema), entities_(entities), roster_(roster) {}

  /// From now on, urgent changes of entities without Persistence are stored too, so that those outlive a
  /// node.
  void keep_fleeting() { keeps_fleeting_ = true; }
  /// For entities that are now another node's to store. `slots` are in order of id.
  void disown(std::span<const Slot> slots);

  /// For an entity that storage has as it is.
  void note_restored(Slot slot);
  /// After a change that must be stored at once. False if it does not concern storage.
  bool note_urgent(Slot slot);
  /// Takes in the entities' news, before that is forgotten.
  void note_news();

  /// Responds once all that is urgent now has been committed.
  void respond_when_stored(WorkerKey worker, RequestId request, std::int64_t number);

  std::optional<Changes> take(bool all, EntityId next_id);
  void committed(std::uint64_t serial);
  void failed(const Changes& changes, std::string_view reason);
  /// Answers those that wait for these changes, or any before, with an internal error.
  void give_up(std::uint64_t serial, std::string_view reason);

  /// As it is stored.
  [[nodiscard]] schema::Entity saved_form(Slot slot) const;

 private:
  /// One that is `dropped` has lost its Persistence, but storage may not know that yet.
  enum class Standing : std::uint8_t { fleeting, saved, unsaved, dropped };

  struct Waiting {
    std::uint64_t serial = 0;
    WorkerKey worker = 0;
    RequestId request = 0;
    std::int64_t number = 0;
  };

  Standing& standing(Slot slot);

  const schema::Schema& schema_;
  const Entities& entities_;
  Roster& roster_;
  std::vector<Standing> standings_;  // By slot.
  std::vector<EntityId> urgent_;
  std::vector<EntityId> unsaved_;
  std::deque<Waiting> waiting_;
  std::uint64_t serial_ = 1;  // Of the next changes.
  EntityId stored_next_id_ = 1;
  bool keeps_fleeting_ = false;
};

}  // namespace troupe::world
