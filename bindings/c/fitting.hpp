#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "troupe/character/character.hpp"
#include "troupe/player/clip.hpp"

namespace troupe::c {

/// What it takes to play one clip on one body.
struct Fitting {
  Body body;
  /// The body's character, if it must take on channels of its model that the clip is the first to name.
  std::optional<Character> grown;
  Binding binding;
};

/// A clip's latest fitting, so that a crowd shares one copy of its keys. Any threads may use it at once.
class Fitter {
 public:
  Fitter() = default;
  Fitter(const Fitter&) = delete;
  Fitter& operator=(const Fitter&) = delete;
  ~Fitter() { delete latest_.load(); }

  /// `clip` is the same each time, and `character` is the one whose body this is.
  Fitting fit(const Clip& clip, const Body& body, const std::optional<Character>& character) {
    // Taking it leaves none for another thread, which then makes its own.
    std::unique_ptr<Fitting> held(latest_.exchange(nullptr));
    if (!held || &held->body.data() != &body.data())
      held = std::make_unique<Fitting>(make(clip, body, character));
    Fitting fitting = *held;
    delete latest_.exchange(held.release());
    return fitting;
  }

 private:
  static Fitting make(const Clip& clip, const Body& body, const std::optional<Character>& character) {
    const Binding binding(clip, body);
    if (character && !binding.missing_channels().empty()) {
      const Character grown = character->including({&clip, 1});
      if (grown.body().channels().size() > body.channels().size())
        return {body, grown, Binding(clip, grown.body())};
    }
    return {body, std::nullopt, binding};
  }

  std::atomic<Fitting*> latest_ = nullptr;
};

}  // namespace troupe::c
