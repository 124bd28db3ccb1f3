#pragma once

#include "net/http.hpp"

namespace troupe::net {

inline Response refusal(Status status, const std::string& reason) {
  Response response = json_reply(Json::Object{{"error", reason}});
  response.status = status;
  if (status == Status::unauthorized) response.headers["WWW-Authenticate"] = "Bearer";
  return response;
}

inline Response storage_refusal(const Diagnostic& fault) {
  return refusal(Status::unavailable, "storage has failed: " + fault.cause);
}

}  // namespace troupe::net
