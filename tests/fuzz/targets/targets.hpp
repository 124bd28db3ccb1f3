#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::fuzz {

using Seeds = std::vector<std::string>;

/// One parser, with all that uses what it reads.
struct Target {
  std::string_view name;
  /// Whether the bytes were accepted. It throws if a promise is broken.
  std::function<bool(std::string_view bytes)> run;
  /// Those that are made, beside the files of seeds/NAME/.
  std::function<Seeds()> made_seeds = [] { return Seeds(); };
};

std::vector<Target> score_targets();
std::vector<Target> character_targets();
std::vector<Target> text_targets();
std::vector<Target> schema_targets();
std::vector<Target> world_targets();

const std::vector<Target>& all_targets();

/// Every one is accepted. The working directory must be the project's root.
Seeds seeds_of(const Target& target);

void promise(bool is_kept, std::string_view what);

}  // namespace troupe::fuzz
