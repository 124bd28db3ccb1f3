#include "formats/vector/losses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <vector>

#include "score/place.hpp"

namespace troupe::vector {
namespace {

// Digits inside quotes belong to a name, and stay.
std::string without_numbers(std::string_view cause) {
  constexpr std::string_view in_numbers = "0123456789.+-";
  std::string words;
  bool quoted = false;
  for (const char c : cause) {
    if (c == '"') quoted = !quoted;
    if (quoted || in_numbers.find(c) == std::string_view::npos) words += c;
  }
  return words;
}

}  // namespace

std::string Origin::text() const {
  return time ? place + ", " + to_string(*time) : place;
}

void Losses::add(const Origin& origin, std::string cause, std::string remedy) {
  Loss loss{origin.time, std::move(cause), std::move(remedy)};
  if (origin.item) {
    loss.items.insert(*origin.item);
  } else {
    loss.other_cases = 1;
  }
  Topic topic{origin.place, without_numbers(loss.cause)};
  add_cases(std::move(topic), std::move(loss));
}

void Losses::add_routine(std::string_view clip, std::string_view step) {
  routine_[place_of(clip)].emplace(step);
}

void Losses::add_cases(Topic topic, Loss loss) {
  Loss& known = losses_[std::move(topic)];
  if (known.cause.empty() || loss.time < known.time) std::swap(known, loss);
  if (known.items.size() < loss.items.size()) known.items.swap(loss.items);
  known.items.merge(loss.items);
  known.other_cases += loss.other_cases;
}

void Losses::merge(Losses&& other) {
  for (auto& [topic, loss] : other.losses_) add_cases(topic, std::move(loss));
  for (auto& [clip, steps] : other.routine_) routine_[clip].merge(steps);
}

void Losses::report(Report& report) const {
  std::vector<const std::pair<const Topic, Loss>*> ordered;
  ordered.reserve(losses_.size());
  for (const auto& entry : losses_) ordered.push_back(&entry);
  std::stable_sort(ordered.begin(), ordered.end(), [](const auto* a, const auto* b) {
    return std::tie(a->first.first, a->second.time) < std::tie(b->first.first, b->second.time);
  });
  for (const auto* entry : ordered) {
    const Loss& loss = entry->second;
    const std::size_t others = loss.items.size() + loss.other_cases - 1;
    report.warn(Origin{entry->first.first, loss.time}.text(),
                others == 0 ? loss.cause : fmt::format("{} (and {} more like it)", loss.cause, others),
                loss.remedy);
  }
  for (const auto& [clip, steps] : routine_)
    report.note(clip, fmt::format("baked for the robot: {}", fmt::join(steps, "; ")));
}

}  // namespace troupe::vector
