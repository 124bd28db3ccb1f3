#pragma once

#include <string>

#include "troupe/schema/schema.hpp"

namespace troupe::schema {

/// A module of types that describe values as the TypeScript client gives them.
std::string typescript_of(const Schema& schema);

}  // namespace troupe::schema
