#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/file_listing.hpp"

namespace troupe::show {

/// A score or a character with every file that it needs, as one asset of a world.
class Pack final : public FileListing {
 public:
  static constexpr std::size_t most_bytes = std::size_t{64} << 20;

  enum class Holds { score, character };
  using Contents = std::map<std::string, std::string>;  ///< By path.

  /// `main` is a path among them, or a built-in character's name. The same files always give the same bytes.
  /// Fails past the limit of an asset.
  [[nodiscard]] static Result<std::string> write(Holds holds, std::string_view main, const Contents& files);

  [[nodiscard]] static Result<Pack> open(Holds holds, std::string_view bytes);

  [[nodiscard]] const std::string& main() const { return main_; }

  [[nodiscard]] Result<std::string> read(const std::string& path) const override;
  /// It refers to this pack.

 private:
  std::string main_;
  Contents files_;
};

}  // namespace troupe::show
