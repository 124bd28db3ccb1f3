#pragma once

#include <memory>
#include <string>

#include "troupe/base/diagnostic.hpp"

struct ssl_st;
struct ssl_ctx_st;

namespace troupe::net {

/// The certificates of one side of TLS 1.2 or later. Files are PEM.
class Tls {
 public:
  /// The certificate's file may go on to hold its chain.
  [[nodiscard]] static Result<Tls> for_server(const std::string& certificate_file,
                                              const std::string& key_file);
  /// Trusts the authorities in the file, or the system's if that is empty.
  [[nodiscard]] static Result<Tls> for_client(const std::string& authorities_file);

  /// The caller owns it. A client gives the name or address that the server must prove.
  [[nodiscard]] ssl_st* new_session(const std::string& host) const;

  /// Why the other side's certificate was refused. Empty if it was not.
  static std::string distrust_in(const ssl_st* session);

 private:
  explicit Tls(ssl_ctx_st* context);

  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace troupe::net
