#include "targets/targets.hpp"

#include "support/support.hpp"
#include "targets/mutation.hpp"

namespace troupe::fuzz {
namespace {

// A seed that is refused would leave the fuzzer at the parser's door.
TEST(FuzzTargets, AcceptTheirSeeds) {
  for (const Target& target : all_targets()) {
    const Seeds seeds = seeds_of(target);
    EXPECT_FALSE(seeds.empty()) << target.name;
    for (std::size_t each = 0; each < seeds.size(); ++each)
      EXPECT_TRUE(target.run(seeds[each])) << target.name << ", seed " << each;
  }
}

TEST(FuzzTargets, KeepTheirPromisesWhenATokenIsChanged) {
  for (const Target& target : all_targets()) {
    const Seeds seeds = seeds_of(target);
    for (std::uint64_t change = 0; change < 200; ++change) {
      EXPECT_NO_THROW(target.run(with_a_token_changed(seeds[change % seeds.size()], change)))
          << target.name << ", change " << change;
    }
  }
}

}  // namespace
}  // namespace troupe::fuzz
