#include "mesh/tickets.hpp"

#include "world/request_id.hpp"

namespace troupe::mesh {
namespace {

/// For the response of whoever keeps a command's own deadline.
constexpr Time return_trip = milliseconds(500);

}  // namespace

void Tickets::issue(world::Worker& worker, world::Request& request, Time now) {
  const auto* command = std::get_if<world::request::Command>(&request);
  if (world::id_of(request) == 0 && command == nullptr) return;
  do {
    ++last_;
  } while (last_ == 0 || tickets_.contains(last_));
  const Time life =
      command != nullptr ? world::Commands::timeout_of(*command) : world::Commands::usual_timeout;
  tickets_[last_] = {worker.key, world::id_of(request), command != nullptr, now + life + return_trip};
  if (command != nullptr) ++worker.commands;
  world::set_id(request, last_);
}

std::optional<Tickets::Ticket> Tickets::take(world::RequestId number) {
  const auto entry = tickets_.extract(number);
  if (!entry) return std::nullopt;
  world::Worker* worker = roster_.find(entry.mapped().worker);
  if (worker != nullptr && entry.mapped().is_command) --worker->commands;
  return entry.mapped();
}

bool Tickets::redeem(world::Request& request) {
  if (world::id_of(request) == 0) return true;
  const std::optional<Ticket> ticket = take(world::id_of(request));
  if (ticket) world::set_id(request, ticket->request);
  return ticket.has_value();
}

void Tickets::respond(const world::Worker& worker, world::op::Response response) {
  if (response.request != 0) {
    const std::optional<Ticket> ticket = take(response.request);
    if (!ticket) return;
    response.request = ticket->request;
  }
  roster_.respond(worker.key, std::move(response));
}

void Tickets::tick(Time now) {
  for (auto entry = tickets_.begin(); entry != tickets_.end();) {
    const auto [number, ticket] = *entry++;
    if (now < ticket.deadline) continue;
    take(number);
    roster_.respond(
        ticket.worker, ticket.request,
        world::refuse(world::Status::timeout, "the node that has the entity did not answer in time"));
  }
}

}  // namespace troupe::mesh
