#pragma once

#include <map>
#include <memory>
#include <string>

#include "show/unpacking.hpp"
#include "studio/stage/staging_avatar.hpp"

namespace troupe::viewer {

using studio::Call;
using studio::Commands;

/// What a call's argument names among `items`, or else a refusal.
template <class Items>
auto& named_in(Items& items, const Call& call, std::string_view argument) {
  const auto found = items.find(call.text(argument));
  if (found == items.end()) studio::refuse("there is no such " + std::string(argument));
  return found->second;
}

/// The assets that the page has opened, under keys of its own. Many figures share each.
class Library {
 public:
  explicit Library(Commands& commands);

  /// Those that a call's "model" and "act" name.
  [[nodiscard]] std::shared_ptr<const show::PackedActor> model(const Call& call) const;
  [[nodiscard]] std::shared_ptr<const show::Act> act(const Call& call) const;

 private:
  struct Model {
    std::shared_ptr<const show::PackedActor> packed;
    std::unique_ptr<studio::StagedAvatar> avatar;  // Null for the robot and puppets.
  };

  Json open_model(const Call& call);
  studio::StagedAvatar& avatar(const Call& call);

  std::map<std::string, Model> models_;
  std::map<std::string, std::shared_ptr<const show::Act>> acts_;
};

}  // namespace troupe::viewer
