#pragma once

#include <optional>
#include <string>
#include <vector>

#include "commands.hpp"

namespace troupe::cli {

struct ServeArguments {
  std::string folder;
  std::optional<int> port;
  std::string address = "127.0.0.1";
  std::string database;
  std::string nats;
  std::string nats_ca;
  std::string advertise;
  std::string snapshot;
  std::string tls_certificate;
  std::string tls_key;
  bool no_open = false;
};

/// Serves until the program is interrupted.
Exit serve(const ServeArguments& arguments);

struct TokenArguments {
  std::string folder;
  std::string type;
  std::string id;
  std::vector<std::string> attributes;
  double hours = 24;
};

Exit make_token(const TokenArguments& arguments);

}  // namespace troupe::cli
