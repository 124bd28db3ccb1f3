#include "targets.hpp"

#include "support/support.hpp"

namespace troupe::fuzz {

const std::vector<Target>& all_targets() {
  static const std::vector<Target> all = [] {
    std::vector<Target> found;
    for (const auto& some :
         {score_targets(), character_targets(), text_targets(), schema_targets(), world_targets()})
      found.insert(found.end(), some.begin(), some.end());
    return found;
  }();
  return all;
}

Seeds seeds_of(const Target& target) {
  Seeds seeds = target.made_seeds();
  const std::filesystem::path folder = std::filesystem::path("tests/fuzz/seeds") / target.name;
  if (!is_directory(folder)) return seeds;
  for (const std::string& name : test::names_in(folder)) seeds.push_back(test::read_bytes(folder / name));
  return seeds;
}

void promise(bool is_kept, std::string_view what) {
  if (!is_kept) throw std::logic_error("this does not hold: " + std::string(what));
}

}  // namespace troupe::fuzz
