#pragma once

#include <map>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "troupe/schema/schema.hpp"

namespace troupe::schema {

struct Schema::Contents {
  std::vector<File> files;
  std::unordered_map<ComponentId, const Component*> components_by_id;
  std::map<std::string_view, const Component*> components;
  std::map<std::string_view, const Type*> types;
};

}  // namespace troupe::schema
