#include <fmt/core.h>

#include "schema/lookup.hpp"
#include "world/parts.hpp"

// Who may ask for what, and when they hear the answer.

namespace troupe::world {
namespace {

class Clerk {
 public:
  Clerk(WorldParts& world, Worker& worker, Time now) : world_(world), worker_(worker), now_(now) {}

  void operator()(const request::Update& request) {
    ++world_.totals.updates_received;
    write(request, true, [&](Slot slot) {
      return world_.scribe.update(slot, request.component, request.update, request.is_quiet, most_bytes());
    });
  }

  void operator()(const request::AddComponent& request) {
    write(request, false, [&](Slot slot) {
      return world_.scribe.put_component(slot, request.component, request.data, most_bytes());
    });
  }

  void operator()(const request::RemoveComponent& request) {
    write(request, true, [&](Slot slot) { return world_.scribe.remove_component(slot, request.component); });
  }

  void operator()(request::Command& request) {
    const RequestId id = request.id;
    if (request.component == component::worker) return disconnect(request);
    if (const Outcome sent = world_.commands.send(worker_, std::move(request), now_); !sent)
      respond(id, sent);
  }

  void operator()(const request::Answer& answer) { respond(0, world_.commands.answer(worker_, answer)); }

  void operator()(const request::Reserve& request) {
    if (!worker_.login.permissions.create) return deny(request.id, "reserve ids");
    if (!world_.ids.can_spare(std::min(request.count, Ids::most_at_once)))
      return respond(request.id, no_ids());
    const Result<EntityId> first = world_.ids.reserve(request.count, now_);
    if (!first) return respond(request.id, refuse(first.error()));
    succeed(request.id, *first, true);
  }

  void operator()(request::Create& request) {
    if (!worker_.login.permissions.create) return deny(request.id, "create entities");
    if (request.entity.id == 0 && !world_.ids.can_spare(1)) return respond(request.id, no_ids());
    Result<Scribe::Checked> checked = world_.check(std::move(request.entity), most_bytes());
    if (!checked) return respond(request.id, refuse(checked.error()));
    EntityId& id = checked->entity.id;
    if (id == 0) {
      id = world_.ids.take();
    } else if (!world_.ids.claim(id, now_)) {
      return respond(request.id, refuse(Status::application_error,
                                        fmt::format("the id {} is not reserved, or no longer", id)));
    }
    const Slot slot = world_.scribe.add(std::move(*checked));
    world_.ledger.note_urgent(slot);
    succeed(request.id, world_.entities.id(slot), true);  // Even a fleeting one's id must never come again.
  }

  void operator()(const request::Delete& request) {
    if (!worker_.login.permissions.remove) return deny(request.id, "delete entities");
    const std::optional<Slot> slot = world_.entities.find(request.entity);
    if (!slot) return respond(request.id, no_entity(request.entity));
    if (world_.entities.has(*slot, component::system)) return deny(request.id, "delete a worker's entity");
    succeed(request.id, request.entity, world_.remove(*slot));
  }

  void operator()(const request::Query& request) {
    auto query = prepare_query(*world_.schema, worker_.login.permissions, request.query);
    if (!query) return respond(request.id, tl::unexpected(query.error()));
    world_.inquiries.push_back({worker_.key, request.id, std::move(*query)});
  }

  void operator()(const request::Release& request) {
    if (const std::optional<Slot> slot = world_.entities.find(request.entity))
      world_.authorities.release(*slot, request.component, worker_.seat);
  }

 private:
  static Outcome no_entity(EntityId id) {
    return refuse(Status::not_found, fmt::format("there is no entity {} that this worker may read", id));
  }

  static Outcome no_ids() {
    return refuse(Status::internal_error, "this node is waiting for more ids; try again");
  }

  [[nodiscard]] std::size_t most_bytes() const { return worker_.login.quotas.component_bytes; }

  void respond(RequestId id, const Outcome& outcome) { world_.roster.respond(worker_.key, id, outcome); }

  void deny(RequestId id, std::string_view deed) {
    respond(id, refuse(Status::permission_denied, fmt::format("this type of worker may not {}", deed)));
  }

  void succeed(RequestId id, std::int64_t number, bool must_be_stored) {
    if (id == 0) return;
    must_be_stored ? world_.ledger.respond_when_stored(worker_.key, id, number) : respond(id, number);
  }

  /// An entity that it may not read is no different from one that is not there.
  template <class Write, class Change>
  void write(const Write& request, bool needs_component, Change change) {
    const std::optional<Slot> slot = world_.entities.find(request.entity);
    if (!slot || world_.authorities.holder(*slot, request.component) != worker_.seat) {
      if (request.id == 0) return;
      if (!slot || !world_.authorities.may_read(*slot, worker_.seat))
        return respond(request.id, no_entity(request.entity));
      return respond(request.id,
                     refuse(Status::authority_lost,
                            fmt::format("this worker has no authority over component {} of entity {}",
                                        request.component, request.entity)));
    }
    if (needs_component && !world_.entities.has(*slot, request.component)) {
      return respond(request.id, refuse(Status::not_found, fmt::format("entity {} has no component {}",
                                                                       request.entity, request.component)));
    }
    if (Result<void> changed = change(*slot); !changed) {
      schema::prefix_place(changed.error(), fmt::format("entity {}", request.entity));
      return respond(request.id, refuse(changed.error()));
    }
    const bool is_urgent =
        request.id != 0 || request.component == component::acl || request.component == component::persistence;
    succeed(request.id, 0, is_urgent && world_.ledger.note_urgent(*slot));
  }

  /// The one command of a worker's own entity, which the world answers itself.
  void disconnect(const request::Command& request) {
    if (!worker_.login.permissions.system) return deny(request.id, "disconnect workers");
    const std::optional<Slot> slot = world_.entities.find(request.entity);
    const std::string data = slot ? world_.entities.data(*slot, component::worker) : "";
    Worker* target = data.empty() ? nullptr : world_.roster.find(wire::bytes_of(data, 1));
    if (target == nullptr || request.command != 1)
      return respond(request.id,
                     refuse(Status::not_found, "there is no such worker's entity, or no such command"));
    respond(request.id, 0);
    world_.dismiss(*target, Parting::kicked, "it was disconnected by the worker " + worker_.login.id);
  }

  WorldParts& world_;
  Worker& worker_;
  Time now_;
};

}  // namespace

void WorldParts::handle(Worker& worker, Request request, Time now) {
  std::visit(Clerk(*this, worker, now), request);
}

}  // namespace troupe::world
