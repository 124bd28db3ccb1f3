#pragma once

#include <lo/lo.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "support/support.hpp"
#include "troupe/base/geometry.hpp"

namespace troupe::test {

/// What a VTuber program would show, once it is told to apply it.
struct Shown {
  struct Bone {
    Vec3 position;
    Quaternion rotation;
  };

  Time arrival;
  int loaded = 0;
  float time_s = -1;
  std::map<std::string, Bone> roots;
  std::map<std::string, Bone> bones;
  std::map<std::string, float> blends;
};

/// A receiver on loopback, whose datagrams liblo reads. Any that is not as VMC has it fails the test.
class Marionette {
 public:
  explicit Marionette(bool is_ipv6 = false);
  ~Marionette();
  Marionette(const Marionette&) = delete;
  Marionette& operator=(const Marionette&) = delete;

  /// Takes in all that has been sent.
  void receive(Time now);

  std::uint16_t port = 0;  ///< 0 if the machine has no such loopback.
  std::vector<Shown> frames;
  std::size_t largest_datagram = 0;

 private:
  void hear(const std::string& message, lo_arg** arguments);

  int socket_;
  TemporaryFolder folder_;
  lo_server parser_;
  Shown coming_;
  Time now_;
};

}  // namespace troupe::test
