#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "troupe/robot/sequence_lengths.hpp"
#include "troupe/robot/sprites.hpp"
#include "troupe/score/score.hpp"

namespace troupe::pictures {

/// The pictures and sequences in a folder tree, found but not yet decoded. docs/screen.md gives the layout.
class SpriteIndex {
 public:
  /// Holds nothing.
  SpriteIndex() = default;

  /// A damaged definition file is a warning. The index refers to `files`.
  [[nodiscard]] static Result<SpriteIndex> open(const Files& files, const std::string& folder,
                                                Report& report);

  /// Frame counts, with nothing decoded. It refers to this object.
  [[nodiscard]] robot::SequenceLengths lengths() const;

  /// Decodes the assets of these names, and the user's placeholder. Names that are not here are passed over
  /// without a word. A damaged picture is a warning.
  [[nodiscard]] robot::SpriteLibrary load(std::span<const std::string> names, Report& report) const;

  struct Asset {
    std::vector<std::string> frames;  ///< Their files.
    bool still = false;
  };

  /// Null if there is none of this name.
  [[nodiscard]] const Asset* find(std::string_view name) const;

 private:
  const Files* files_ = nullptr;
  std::map<std::string, Asset, std::less<>> assets_;
  std::map<std::string, std::string, std::less<>> names_by_lower_case_;
};

/// The pictures and sequences that a score asks for, each once, in order.
std::vector<std::string> sprites_named_in(const Score& score);

}  // namespace troupe::pictures
