#pragma once

#include <string>
#include <vector>

// The command line as plain values, and the texts that are written from it.

namespace troupe::cli::manual {

struct Option {
  std::vector<std::string> names;  ///< Such as "-o" and "--output". An operand has one, with no dash.
  std::string value;               ///< Such as "DIR" or "full|firmware". Empty for a flag or an operand.
  std::string help;
  bool required = false;
  bool repeats = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> operands;
  std::vector<Option> options;
};

struct Outline {
  Command program;
  std::vector<Command> commands;
};

std::string man_page(const Outline& outline);

std::string bash_completion(const Outline& outline);
std::string fish_completion(const Outline& outline);
std::string zsh_completion(const Outline& outline);

}  // namespace troupe::cli::manual
