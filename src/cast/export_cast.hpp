#pragma once

#include <functional>

#include "cast/actor.hpp"
#include "troupe/formats/common/options.hpp"
#include "troupe/score/score.hpp"

namespace troupe {

/// Who performs for a format that holds a performance and not a score.
class ExportCast {
 public:
  struct Request {
    std::string_view format;  ///< Or a target.
    const Score& score;
    std::string_view score_format;  ///< That of the file which the score came from.
    std::string named;              ///< The character that the user asked for, if any.
    std::string own;                ///< The avatar that the score came in, if any.
    std::string idle;               ///< As for `load_actor`.
    const Files& files;
    /// Called only for an actor that is needed.
    std::function<Result<const Actor*>(const std::string& source)> load;
  };

  /// The choice stands until another is made.
  [[nodiscard]] Result<void> choose(const Request& request, Report& report);

  /// `options`, with who was chosen. They refer to this object.
  [[nodiscard]] ExportOptions completed(ExportOptions options) const;

  /// Null for nobody.
  [[nodiscard]] const Actor* chosen() const { return chosen_ ? &*chosen_ : nullptr; }

 private:
  [[nodiscard]] Result<void> choose_robot(const Request& request);
  [[nodiscard]] Result<void> choose_avatar(const Request& request, Report& report);

  std::optional<Actor> chosen_;
  bool performs_ = true;  // Otherwise it lends only its model.
};

/// For wherever a VRM's expressions go and its shapes do not: a viseme that needs shapes is made of vowels,
/// as on a plain VRM.
Character speaking_in_vowels(const Character& character);

/// The kind of body that performs for a format or target.
enum class ExportBody { none, robot, avatar };
ExportBody body_for_export(std::string_view format);

}  // namespace troupe
