// libFuzzer's entry points, for the target that TROUPE_FUZZ names. tools/fuzz runs it.

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "support/support.hpp"
#include "targets/mutation.hpp"
#include "targets/targets.hpp"

namespace {

using namespace troupe::fuzz;

const Target* target = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): these are libFuzzer's names.
extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

/// With no target, it lists them. With TROUPE_FUZZ_SEEDS, it writes the target's seeds into that folder.
int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* name = std::getenv("TROUPE_FUZZ");
  for (const Target& each : all_targets()) {
    if (name != nullptr && each.name == name) target = &each;
  }
  if (target == nullptr) {
    for (const Target& each : all_targets()) fmt::print("{}\n", each.name);
    std::exit(name == nullptr ? 0 : 2);
  }
  const char* folder = std::getenv("TROUPE_FUZZ_SEEDS");
  if (folder == nullptr) return 0;
  int count = 0;
  for (const std::string& seed : seeds_of(*target))
    troupe::test::write_bytes(fmt::format("{}/seed-{}", folder, count++), seed);
  std::exit(0);
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  target->run({data, size});
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed) {
  const std::string_view bytes(data, size);
  const bool is_text = bytes.find('\0') == std::string_view::npos;
  if (!is_text || seed % 4 == 0) return LLVMFuzzerMutate(data, size, most);
  return with_a_token_changed(bytes, seed).copy(data, most);
}
}
// NOLINTEND(readability-identifier-naming)
