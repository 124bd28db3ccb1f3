#include "show/pack.hpp"

#include <fmt/core.h>

#include "base/bytes.hpp"
#include "base/files.hpp"

namespace troupe::show {
namespace {

constexpr std::uint32_t version = 1;
constexpr int number_size = 4;

void put(std::string& bytes, std::size_t number) {
  append_little_endian(bytes, static_cast<std::int64_t>(number), number_size);
}

void put(std::string& bytes, std::string_view run) {
  put(bytes, run.size());
  bytes += run;
}

std::string_view signature_of(Pack::Holds holds) {
  return holds == Pack::Holds::score ? "Troupe score pack\n" : "Troupe character pack\n";
}

}  // namespace

Result<std::string> Pack::write(Holds holds, std::string_view main, const Contents& files) {
  std::string bytes(signature_of(holds));
  put(bytes, version);
  put(bytes, main);
  put(bytes, files.size());
  for (const auto& [path, content] : files) {
    put(bytes, path);
    put(bytes, content);
  }
  if (bytes.size() <= most_bytes) return bytes;
  return failure({},
                 fmt::format("with its files it takes {} MiB, and the limit of an asset is {} MiB",
                             (bytes.size() >> 20) + 1, most_bytes >> 20),
                 holds == Holds::score ? "compress its sound, as MP3 or Opus" : "use smaller textures");
}

Result<Pack> Pack::open(Holds holds, std::string_view bytes) {
  if (!bytes.starts_with(signature_of(holds)))
    return failure({},
                   fmt::format("the asset is no packed {}", holds == Holds::score ? "score" : "character"));
  ByteReader reader(bytes.substr(signature_of(holds).size()));
  if (reader.little(number_size) > version) return failure({}, "the asset was packed by a newer Troupe");
  const auto next_run = [&] { return reader.take(reader.little(number_size)); };
  Pack pack;
  pack.main_ = next_run();
  for (std::uint64_t left = reader.little(number_size); left > 0 && !reader.ran_out(); --left) {
    const std::string path = paths::normal(next_run());
    pack.files_[path] = next_run();
    pack.listed_.insert(path);
  }
  if (reader.ran_out() || !reader.empty()) return failure({}, "the asset is damaged");
  return pack;
}

Result<std::string> Pack::read(const std::string& path) const {
  const auto found = files_.find(paths::normal(path));
  if (found == files_.end()) return failure({.file = path, .cause = "the asset lacks this file"});
  return found->second;
}

}  // namespace troupe::show
