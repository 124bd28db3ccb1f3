#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "picture/model.hpp"
#include "show/appearance.hpp"
#include "troupe/robot/screen.hpp"
#include "viewer/library.hpp"

namespace troupe::viewer {

/// The performers and guests that the page shows, under keys of its own. Times are world time.
class Figures {
 public:
  /// It refers to `library`.
  Figures(Commands& commands, const Library& library);

 private:
  struct Figure {
    std::shared_ptr<const show::PackedActor> model;
    std::shared_ptr<const show::Act> act;  // Null for a guest.
    std::unique_ptr<show::Appearance> appearance;
    std::optional<Poser> poser;
    std::optional<robot::Screen> screen;
  };

  void offer_casting(Commands& commands, const Library& library);
  void offer_directing(Commands& commands);
  void offer_drawing(Commands& commands);
  void add(const Call& call, Figure figure);
  Figure& figure(const Call& call) { return named_in(figures_, call, "figure"); }
  const Frame& frame(const Call& call) { return figure(call).appearance->at(call.time("time_ms")); }
  /// Refuses a figure of the other kind.
  template <class Kind>
  Kind& appearance(const Call& call);
  picture::Model& robot();

  std::map<std::string, Figure> figures_;
  std::optional<picture::Model> robot_;
  AvatarPose pose_;
};

}  // namespace troupe::viewer
