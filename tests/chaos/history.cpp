#include "history.hpp"

#include <fmt/format.h>

#include <set>

namespace troupe::chaos {
namespace {

using Violations = std::vector<std::string>;

void find_second_writers(const History& history, Violations& violations) {
  std::map<std::pair<EntityId, std::size_t>, std::string> writer_after;
  for (const History::Write& write : history.writes) {
    if (!write.is_acknowledged) continue;
    const std::string& first =
        writer_after.try_emplace({write.entity, write.parent}, write.writer).first->second;
    if (first == write.writer) continue;
    violations.push_back(fmt::format("entity {} had two writers: {} and {} both followed write {}",
                                     write.entity, first, write.writer, write.parent));
  }
}

/// The writes to the same entity just before and after that one.
std::string context_of(const History& history, std::size_t lost) {
  std::vector<std::string> lines;
  for (std::size_t index = 1, later = 0; index < history.writes.size() && later < 3; ++index) {
    const History::Write& write = history.writes[index];
    if (write.entity != history.writes[lost].entity) continue;
    later += index > lost ? 1 : 0;
    if (lines.size() == 7) lines.erase(lines.begin());
    lines.push_back(fmt::format("\n    {} by {} after {}: {}", index, write.writer, write.parent,
                                write.is_acknowledged ? "acknowledged" : write.refusal));
  }
  return fmt::format("{}", fmt::join(lines, ""));
}

void find_lost_writes(const History& history, const Ending::Notes& notes, Violations& violations) {
  std::set<std::size_t> kept;
  for (const EntityId walker : history.walkers) {
    if (!notes.contains(walker)) violations.push_back(fmt::format("entity {} is missing", walker));
    for (std::size_t index = notes.contains(walker) ? std::stoul(notes.at(walker)) : 0; index != 0;
         index = history.writes.at(index).parent)
      kept.insert(index);
  }
  for (std::size_t index = 1; index < history.writes.size(); ++index) {
    const History::Write& write = history.writes[index];
    if (write.is_acknowledged && !kept.contains(index))
      violations.push_back(fmt::format("write {} to entity {} by {} is lost:{}", index, write.entity,
                                       write.writer, context_of(history, index)));
  }
}

void check_lives(const History& history, const Ending::Notes& notes, Violations& violations) {
  std::map<std::string, int> copies;
  for (const auto& note : notes) ++copies[note.second];
  for (std::size_t index = 0; index < history.lives.size(); ++index) {
    const History::Life& life = history.lives[index];
    const int count = copies[fmt::format("life {}", index)];
    if (count > 1) violations.push_back(fmt::format("one create made {} entities", count));
    if (life.is_deleted && count > 0)
      violations.push_back(fmt::format("deleted entity {} is back", life.entity));
    if (life.entity != 0 && !life.is_doomed && !notes.contains(life.entity))
      violations.push_back(fmt::format("entity {} is missing", life.entity));
  }
}

}  // namespace

std::vector<std::string> violations_in(const History& history, const Ending& ending) {
  Violations violations;
  find_second_writers(history, violations);
  find_lost_writes(history, ending.stored, violations);
  check_lives(history, ending.stored, violations);
  for (std::size_t node = 0; node < ending.answers.size(); ++node) {
    if (ending.answers[node] != ending.stored)
      violations.push_back(
          fmt::format("node {} answers with other entities than the database has", node + 1));
  }
  if (ending.held != ending.stored.size())
    violations.push_back(
        fmt::format("the nodes hold {} entities, and there are {}", ending.held, ending.stored.size()));
  return violations;
}

}  // namespace troupe::chaos
