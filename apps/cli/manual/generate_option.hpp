#pragma once

#include <array>

#include "console.hpp"
#include "manual/outline.hpp"
#include "option_kinds.hpp"

// Only main.cpp includes this.

namespace troupe::cli::manual {

inline Command outline_of(const CLI::App& app) {
  Command command{.name = app.get_name(), .summary = app.get_description()};
  for (const CLI::Option* given : app.get_options()) {
    Option option{.help = given->get_description(),
                  .required = given->get_required(),
                  .repeats = given->get_expected_max() > 1};
    for (const std::string& name : given->get_snames()) option.names.push_back("-" + name);
    for (const std::string& name : given->get_lnames()) option.names.push_back("--" + name);
    if (given->get_positional()) {
      option.names = {given->get_name()};
      command.operands.push_back(std::move(option));
    } else {
      if (given->get_items_expected_max() > 0) option.value = given->get_type_name();
      command.options.push_back(std::move(option));
    }
  }
  return command;
}

/// `--generate` describes whatever `app` has by the time that it parses. Like `--help`, it ends the parsing.
inline void add_generate_option(CLI::App& app) {
  const auto generate = [&app](const std::string& kind) {
    const std::array writers = {std::pair{"man", &man_page}, std::pair{"bash", &bash_completion},
                                std::pair{"zsh", &zsh_completion}, std::pair{"fish", &fish_completion}};
    Outline outline{.program = outline_of(app)};
    for (const CLI::App* command : app.get_subcommands({})) outline.commands.push_back(outline_of(*command));
    for (const auto& [name, write] : writers) {
      if (!equal_ignoring_case(kind, name)) continue;
      print(write(outline));
      throw CLI::Success();
    }
    throw CLI::ValidationError("--generate must be man, bash, zsh or fish, not " + in_quotes(kind));
  };
  app.add_option_function<std::string>("--generate", generate, "Print the man page, or a shell's completion")
      ->type_name("man|bash|zsh|fish");
}

}  // namespace troupe::cli::manual
