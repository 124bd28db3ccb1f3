#include "serve/section.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/json_records.hpp"
#include "base/text.hpp"

namespace troupe::cli {

Section::~Section() {
  if (fault_) return;
  for (const JsonMember& member : fields_.rest()) {
    if (member.name == "$schema") continue;
    report_.warn(place_at(member.value, {}),
                 fmt::format("{} has no member {}, so this has no effect", what_, in_quotes(member.name)),
                 did_you_mean(member.name, known_));
  }
}

const Json* Section::take(std::string_view name) {
  known_.push_back(name);
  return fields_.take(name);
}

void Section::read(std::string_view name, std::size_t& count, std::size_t least, std::size_t most) {
  if (take(name) != nullptr)
    count = fields_.integer(name, static_cast<std::int64_t>(least), static_cast<std::int64_t>(most));
}

void Section::read(std::string_view name, double& number, double least, double most) {
  const Json* member = take(name);
  if (member == nullptr) return;
  const double* given = member->number();
  if (given == nullptr || *given < least || *given > most)
    return fields_.fail_type(name, *member, fmt::format("a number from {} to {}", least, most));
  number = *given;
}

void Section::read(std::string_view name, Time& length, double least_ms) {
  double ms = length.ms();
  read(name, ms, least_ms, 3'600'000);
  length = Time::from_ms(ms).value_or(length);
}

void Section::read(std::string_view name, std::string& text) {
  if (take(name) != nullptr) text = fields_.string(name);
}

void Section::read(std::string_view name, bool& flag) {
  if (take(name) != nullptr) flag = fields_.boolean(name, flag);
}

std::vector<const Json*> Section::texts(std::string_view name) {
  if (const Json* member = take(name); member != nullptr && member->string() != nullptr) return {member};
  std::vector<const Json*> items;
  for (const Json& item : fields_.list(name)) {
    if (item.string() != nullptr) {
      items.push_back(&item);
    } else {
      fields_.fail(
          item, fmt::format(R"(each of "{}" must be text in quotes, but this is {})", name, describe(item)));
    }
  }
  return items;
}

}  // namespace troupe::cli
