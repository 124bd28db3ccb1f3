#include "world/frames.hpp"

#include <utility>

#include "world/limits.hpp"

namespace troupe::world {

std::vector<std::string> messages_of(EntityId entity, ComponentId component, schema::Update update) {
  std::vector<std::string> messages;
  const auto add = [&] {
    append(messages.emplace_back(), Op{op::ComponentUpdate{entity, component, std::exchange(update, {})}});
  };
  const std::string events = std::exchange(update.events, {});
  for (wire::Reader reader(events); const auto event = reader.field();) {
    const std::size_t size = update.fields.size() + update.events.size();
    if (size > 0 && size + event->whole.size() > limits::value_bytes) add();
    update.events += event->whole;
  }
  add();
  return messages;
}

Frames::Frames(Outbox& outbox, Time now) : outbox_(outbox), steps_(std::size_t{16} << 10, '\0') {
  append(tick_, Op{op::Tick{now}});
}

void Frames::welcome(op::Welcome welcome) {
  append(frame_, Op{std::move(welcome)});
}

void Frames::put(const ServerMessage& message) {
  message_.clear();
  append(message_, message);
  put_encoded(message_);
}

void Frames::put_encoded(std::string_view message) {
  if (!std::exchange(has_tick_, true)) frame_ += tick_;
  if (frame_.size() + message.size() > limits::frame_bytes) {
    outbox_.send(worker_, frame_);
    frame_.clear();
  }
  frame_ += message;
  bytes_put_ += static_cast<std::int64_t>(message.size());
}

void Frames::put_in_section(Op op) {
  if (!std::exchange(is_in_section_, true)) put(Op{op::CriticalSection{true}});
  put(std::move(op));
}

void Frames::flush_steps() {
  message_.clear();
  append_moves(message_, std::string_view(steps_).substr(0, std::exchange(steps_size_, 0)));
  put_encoded(message_);
}

void Frames::end_view() {
  if (std::exchange(is_in_section_, false)) put(Op{op::CriticalSection{false}});
  if (steps_size_ > 0) flush_steps();
}

void Frames::end() {
  if (!frame_.empty()) outbox_.send(worker_, frame_);
  frame_.clear();
  has_tick_ = false;
}

}  // namespace troupe::world
