#pragma once

#include <string>
#include <vector>

#include "commands.hpp"

namespace troupe::cli {

struct SchemaArguments {
  std::vector<std::string> roots;
  std::string bundle;
  std::string typescript;
};
Exit compile_schemas(const SchemaArguments& arguments);

struct SnapshotArguments {
  enum class Form { binary, json };

  std::string input;
  std::string output;
  std::optional<Form> form;  ///< If empty, the output's extension says.
  std::vector<std::string> roots;
};
Exit convert_snapshot(const SnapshotArguments& arguments);

}  // namespace troupe::cli
