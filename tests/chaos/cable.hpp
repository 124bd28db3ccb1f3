#pragma once

#include <atomic>
#include <string>
#include <thread>

namespace troupe::chaos {

/// Carries connections to a service on loopback, and can be cut.
class Cable {
 public:
  explicit Cable(const std::string& service_url);
  Cable(const Cable&) = delete;
  Cable& operator=(const Cable&) = delete;
  ~Cable();

  /// The service's, by way of this.
  [[nodiscard]] const std::string& url() const { return url_; }

  /// Nothing passes, and neither end is told.
  void cut() { is_cut_ = true; }
  /// What was held up arrives late; or with `drops`, it never does, and each connection ends.
  void mend(bool drops) {
    must_drop_ = drops;
    is_cut_ = false;
  }

 private:
  void run(std::uint16_t service_port);

  int listener_;
  std::string url_;
  std::atomic<bool> is_cut_ = false;
  std::atomic<bool> must_drop_ = false;
  std::atomic<bool> is_ending_ = false;
  std::thread thread_;
};

}  // namespace troupe::chaos
