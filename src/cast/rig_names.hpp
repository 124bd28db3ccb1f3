#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::rigging {

/// Finds names however a tool has spelt them: in any letter case, with any separators, with a side as "L" or
/// "Left" and in any place, and behind a prefix.
class NameIndex {
 public:
  /// A name's place in a list, such as a shape's in its node.
  struct Entry {
    std::size_t list = 0;
    std::size_t item = 0;

    bool operator==(const Entry&) const = default;
  };

  void add(std::string_view name, Entry entry);

  /// The best match in each list that has one. `spellings` are split by "|", and the earlier are the better.
  [[nodiscard]] std::vector<Entry> find(std::string_view spellings) const;

 private:
  struct Ending {
    Entry entry;
    std::size_t words_dropped = 0;
    bool drops_meaning = false;  // As "Brow" does from "BrowAngry", and "blendShape1." does not.
  };

  std::map<std::string, std::vector<Ending>> endings_;
};

}  // namespace troupe::rigging
