#pragma once

#include <string>

#include "commands.hpp"

namespace troupe::cli {

struct InstallArguments {
  std::string input;
  std::string clip;
  std::string trigger;
  std::string robot;
  std::string output;
  std::string assets;
  std::string backup;
  bool undo = false;
};
Exit install(const InstallArguments& arguments);

}  // namespace troupe::cli
