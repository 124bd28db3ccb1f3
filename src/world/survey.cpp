#include "world/parts.hpp"

namespace troupe::world {
namespace {

std::string id_at(const Roster& roster, Seat seat) {
  const Worker* worker = roster.at(seat);
  return worker != nullptr ? worker->login.id : "";
}

}  // namespace

Totals World::totals() const {
  Totals totals = parts_->totals;
  totals.workers = parts_->roster.local_count();
  const auto is_foreign = [&](Slot slot) { return parts_->authorities.is_foreign(slot); };
  const std::size_t ghosts = parts_->authorities.foreign_count() -
                             std::count_if(parts_->deleted.begin(), parts_->deleted.end(), is_foreign);
  totals.entities = parts_->entities.size() - parts_->roster.size() - ghosts;
  totals.ghosts = ghosts;
  totals.requests_refused = parts_->roster.refusals();
  totals.handovers = parts_->authorities.handovers();
  return totals;
}

std::vector<EntityMark> World::survey_entities() const {
  const Entities& entities = parts_->entities;
  std::vector<EntityMark> marks;
  for (const Slot slot : entities.having(component::position)) {
    marks.push_back({entities.id(slot),
                     std::string(wire::bytes_of(entities.data(slot, component::metadata), 1)),
                     *entities.position(slot), id_at(parts_->roster, parts_->authorities.mover(slot))});
  }
  return marks;
}

std::optional<EntitySurvey> World::survey_entity(EntityId entity) const {
  const std::optional<Slot> slot = parts_->entities.find(entity);
  if (!slot) return std::nullopt;
  EntitySurvey survey{parts_->entities.copy(*slot)};
  for (const Grant& grant : parts_->authorities.grants(*slot)) {
    survey.writers.push_back({grant.component, id_at(parts_->roster, grant.holder),
                              id_at(parts_->roster, grant.chosen != grant.holder ? grant.chosen : nobody)});
  }
  return survey;
}

std::optional<WorkerSurvey> World::survey_worker(WorkerKey worker) const {
  const Worker* found = parts_->roster.find(worker);
  if (found == nullptr) return std::nullopt;
  return WorkerSurvey{found->attributes, found->view.size(), parts_->authorities.grant_count(found->seat),
                      found->view.held_bytes(), found->view.shapes(parts_->entities, parts_->authorities)};
}

}  // namespace troupe::world
