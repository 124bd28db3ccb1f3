#include "world/commands.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "troupe/schema/values.hpp"
#include "world/limits.hpp"

namespace troupe::world {
namespace {

constexpr Time longest_timeout = milliseconds(300'000);

/// Handlers know a command by a number from 1 up to this, which then starts again.
constexpr std::uint64_t request_ids = UINT32_MAX;

}  // namespace

Time Commands::timeout_of(const request::Command& command) {
  return command.timeout.us > 0 ? std::min(command.timeout, longest_timeout) : usual_timeout;
}

Outcome Commands::check_quota(const Worker& caller) {
  const std::size_t most = caller.login.quotas.commands;
  if (caller.commands < most) return 0;
  return refuse(Status::application_error,
                fmt::format("the limit of {} commands without an answer is reached", most));
}

Outcome Commands::send(Worker& caller, request::Command command, Time now) {
  if (Outcome allowed = check_quota(caller); !allowed) return allowed;
  // This comes first, or else its refusal would tell what a hidden entity has.
  Result<std::string> payload =
      fitting(schema::normalise_request(schema_, command.component, command.command, command.payload));
  if (!payload && schema_.component(command.component) != nullptr) return refuse(payload.error());
  const std::optional<Slot> slot = entities_.find(command.entity);
  if (!slot || !entities_.has(*slot, command.component) ||
      !(caller.login.permissions.command_unread || authorities_.may_read(*slot, caller.seat))) {
    return refuse(Status::not_found,
                  fmt::format("there is no entity {} with component {}", command.entity, command.component));
  }

  op::CommandRequest request{.request = static_cast<RequestId>(sent_ % request_ids + 1),
                             .entity = command.entity,
                             .component = command.component,
                             .command = command.command,
                             .caller = caller.login.id,
                             .caller_attributes = caller.attributes,
                             .payload = std::move(*payload)};
  pending_.emplace(sent_++,
                   Pending{std::move(request), caller.key, command.id, 0, now + timeout_of(command)});
  ++caller.commands;
  return 0;
}

std::uint64_t Commands::key_of(RequestId request) const {
  const std::uint64_t age = (sent_ % request_ids + request_ids - request) % request_ids;
  return sent_ - 1 - age;
}

bool Commands::awaits(WorkerKey handler, RequestId request) const {
  const auto entry = pending_.find(key_of(request));
  return entry != pending_.end() && entry->second.handler == handler;
}

Outcome Commands::answer(const Worker& handler, const request::Answer& answer) {
  if (!awaits(handler.key, answer.request)) return 0;  // It came too late.
  const auto entry = pending_.find(key_of(answer.request));
  if (answer.is_refusal) {
    end(entry, {.status = Status::application_error, .message = as_utf8(answer.payload)});
    return 0;
  }
  const op::CommandRequest& request = entry->second.request;
  Result<std::string> payload =
      fitting(schema::normalise_response(schema_, request.component, request.command, answer.payload));
  if (!payload) {
    end(entry, {.status = Status::application_error, .message = "the handler's answer was not valid"});
    return refuse(payload.error());
  }
  end(entry, {.payload = std::move(*payload)});
  return 0;
}

Commands::Table::iterator Commands::end(Table::iterator entry, op::Response response) {
  response.request = entry->second.caller_request;
  roster_.respond(entry->second.caller, std::move(response));
  return erase(entry);
}

Commands::Table::iterator Commands::erase(Table::iterator entry) {
  if (Worker* caller = roster_.find(entry->second.caller)) --caller->commands;
  return pending_.erase(entry);
}

std::optional<Refusal> Commands::carry_on(Pending& pending, Time now) {
  const std::optional<Slot> slot = entities_.find(pending.request.entity);
  if (!slot || !entities_.has(*slot, pending.request.component))
    return Refusal{Status::authority_lost, "the entity or its component was deleted meanwhile"};
  Worker* holder = roster_.at(authorities_.holder(*slot, pending.request.component));
  if (holder == nullptr) return Refusal{Status::authority_lost, "no worker has authority over the component"};
  if (pending.handler != 0 && pending.handler != holder->key)
    return Refusal{Status::authority_lost, "authority moved before the command was answered"};
  if (now >= pending.deadline) return Refusal{Status::timeout, "the command was not answered in time"};
  if (holder->node != this_node) {
    op::CommandRequest& asked = pending.request;
    outgoing_.push_back({pending.caller,
                         holder->node,
                         {pending.caller_request, asked.entity, asked.component, asked.command,
                          pending.deadline - now, std::move(asked.payload)}});
    pending.has_gone_abroad = true;
  } else if (pending.handler == 0) {
    pending.handler = holder->key;
    pending.request.timeout = pending.deadline - now;
    holder->mail.emplace_back(pending.request);
    ++holder->commands_given;
    pending.request.payload = std::string();
  }
  return std::nullopt;
}

void Commands::tick(Time now) {
  for (auto entry = pending_.begin(); entry != pending_.end();) {
    std::optional<Refusal> refusal = carry_on(entry->second, now);
    if (refusal) {
      entry = end(entry, {.status = refusal->status, .message = std::move(refusal->reason)});
    } else {
      entry = entry->second.has_gone_abroad ? erase(entry) : std::next(entry);
    }
  }
}

}  // namespace troupe::world
