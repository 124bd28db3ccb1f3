#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "troupe/base/diagnostic.hpp"
#include "troupe/schema/entity.hpp"

namespace troupe::schema {

class Schema;

}  // namespace troupe::schema
