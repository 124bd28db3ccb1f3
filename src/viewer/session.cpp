#include "viewer/session.hpp"

#include "viewer/figures.hpp"
#include "viewer/lips.hpp"

namespace troupe::viewer {

struct Session::Parts {
  Commands commands;
  Library library{commands};
  Figures figures{commands, library};
  Lips lips{commands};
};

Session::Session() : parts_(std::make_unique<Parts>()) {}
Session::~Session() = default;

studio::Reply Session::call(std::string_view command, std::string_view arguments, std::string_view bytes) {
  return studio::answer(parts_->commands, command, arguments, bytes);
}

}  // namespace troupe::viewer
