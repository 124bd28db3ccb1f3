#include "world/roster.hpp"

namespace troupe::world {

tl::unexpected<Refusal> refuse(Status status, std::string reason) {
  return tl::unexpected(Refusal{status, std::move(reason)});
}

tl::unexpected<Refusal> refuse(const Diagnostic& fault) {
  std::string reason = fault.place.empty() ? fault.cause : fault.place + ": " + fault.cause;
  if (!fault.remedy.empty()) reason += "; " + fault.remedy;
  return refuse(Status::application_error, std::move(reason));
}

Worker& Roster::add(Login login, EntityId entity, std::vector<std::string> attributes, NodeId node) {
  const Seat seat = numbers_.take();
  seats_.resize(numbers_.end());
  is_local_.resize(numbers_.end());
  is_local_[seat] = node == this_node;
  by_id_.emplace(login.id, seat);
  by_entity_.emplace(entity, seat);
  View view(seat, login);
  seats_[seat] = std::make_unique<Worker>(Worker{++joins_ << 32 | seat, seat, std::move(login),
                                                 std::move(attributes), entity, std::move(view), node});
  return *seats_[seat];
}

void Roster::remove(const Worker& worker) {
  by_id_.erase(worker.login.id);
  by_entity_.erase(worker.entity);
  is_local_[worker.seat] = false;
  numbers_.give_back(worker.seat);
  seats_[worker.seat].reset();
}

Worker* Roster::find(std::string_view id) const {
  const auto entry = by_id_.find(id);
  return entry != by_id_.end() ? at(entry->second) : nullptr;
}

Worker* Roster::find_by_entity(EntityId entity) const {
  const auto entry = by_entity_.find(entity);
  return entry != by_entity_.end() ? at(entry->second) : nullptr;
}

void Roster::respond(WorkerKey key, op::Response response) {
  constexpr std::size_t most_complaints_per_tick = 16;
  constexpr std::size_t most_message_bytes = 4096;
  const bool is_refusal = response.status != Status::success;
  Worker* worker = find(key);
  if (worker != nullptr && worker->node != this_node) {
    if (is_refusal || response.request != 0) foreign_mail_.emplace_back(key, std::move(response));
    return;
  }
  if (is_refusal) ++refusals_;
  if (worker == nullptr) return;
  if (response.message.size() > most_message_bytes) {
    std::size_t size = most_message_bytes;
    while (size > 0 && (response.message[size] & 0xC0) == 0x80) --size;  // Not within a character.
    response.message.resize(size);
  }
  if (response.request != 0) {
    worker->mail.emplace_back(std::move(response));
  } else if (is_refusal && worker->complaints++ < most_complaints_per_tick) {
    worker->mail.emplace_back(op::Complaint{std::move(response.message)});
  }
}

void Roster::respond(WorkerKey key, RequestId request, const Outcome& outcome) {
  if (outcome) return respond(key, {.request = request, .number = *outcome});
  respond(key, {request, outcome.error().status, outcome.error().reason});
}

}  // namespace troupe::world
