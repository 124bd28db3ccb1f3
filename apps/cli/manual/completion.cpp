#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "manual/escaping.hpp"
#include "manual/outline.hpp"
#include "troupe/cast/stock.hpp"
#include "troupe/formats/table/formats.hpp"

namespace troupe::cli::manual {
namespace {

enum class Paths { none, folders, files };

/// What a shell suggests for an option's value.
struct Offer {
  std::string words;  ///< With spaces between.
  Paths paths = Paths::none;
};

template <class Words>
std::string spaced(const Words& words) {
  return fmt::to_string(fmt::join(words, " "));
}

std::string writable_formats() {
  std::vector<std::string_view> names;
  for (const FormatInfo& format : formats()) {
    if (format.writable && std::count(names.begin(), names.end(), format.name) == 0)
      names.push_back(format.name);
  }
  return spaced(names);
}

/// It goes by what the help calls the value.
Offer offer_for(const Option& option) {
  std::string value = option.value;
  if (value.find('|') != std::string::npos) {
    std::replace(value.begin(), value.end(), '|', ' ');
    return {value};
  }
  if (option.names.back() == "--target") return {spaced(targets())};
  if (value.starts_with("FORMAT")) return {writable_formats()};
  if (value == "C") return {spaced(stock::character_names), Paths::files};
  if (value == "LOOP") return {spaced(stock::loop_names), Paths::files};
  if (value == "DIR" || value == "ROOT") return {.paths = Paths::folders};
  constexpr std::array<std::string_view, 5> files = {"D", "FILE", "OUT", "PATH", "TEXT"};
  const bool has_extension = value.find('.') != std::string::npos;
  return {.paths = has_extension || std::count(files.begin(), files.end(), value) > 0 ? Paths::files
                                                                                      : Paths::none};
}

constexpr std::string_view bash_script = R"sh(# Completion for bash, from `troupe --generate bash`.

# _troupe_offer WORDS [-d|-f]
_troupe_offer() {{
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "$word")
  [[ -z ${{2:-}} ]] || compopt -o filenames 2>/dev/null
  [[ -z ${{2:-}} ]] || mapfile -t -O ${{#COMPREPLY[@]}} COMPREPLY < <(compgen "$2" -- "$word")
}}

_troupe() {{
  local word=$2 previous=$3 command=${{COMP_WORDS[1]}}
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  [[ $COMP_CWORD != 1 && $command != -* ]] || command=troupe
  case "$command $previous $word" in
{}  esac
}}

complete -F _troupe troupe
)sh";

std::string bash_case(const std::vector<std::string>& patterns, const Offer& offer) {
  constexpr std::array<std::string_view, 3> flags = {"", " -d", " -f"};
  return fmt::format("    {}) _troupe_offer '{}'{} ;;\n", fmt::join(patterns, " | "), offer.words,
                     flags[static_cast<std::size_t>(offer.paths)]);
}

std::string bash_cases(const Command& command, const Offer& operands) {
  std::string text;
  std::vector<std::string> all_names;
  for (const Option& option : command.options) {
    std::vector<std::string> patterns;
    for (const std::string& name : option.names) {
      all_names.push_back(name);
      patterns.push_back(fmt::format("'{} {} '*", command.name, name));
    }
    if (!option.value.empty()) text += bash_case(patterns, offer_for(option));
  }
  return text + bash_case({fmt::format("'{} '*' -'*", command.name)}, {spaced(all_names)}) +
         bash_case({fmt::format("'{} '*", command.name)}, operands);
}

constexpr std::string_view zsh_script = R"sh(#compdef troupe
# Completion for zsh, from `troupe --generate zsh`.

local context state state_descr line
local -A opt_args
_arguments{} \
      '1:command:->command' '*::argument:->argument' && return
case $state:$line[1] in
  command:*)
    local -a subcommands=({}
    )
    _describe command subcommands ;;
{}esac
)sh";

std::string zsh_action(const Offer& offer) {
  if (offer.paths == Paths::folders) return "_files -/";
  if (offer.paths == Paths::none) return offer.words.empty() ? " " : "(" + offer.words + ")";
  if (offer.words.empty()) return "_files";
  return fmt::format("{{_alternative 'names:name:({})' 'files:file:_files'}}", offer.words);
}

std::string zsh_specifications(const Command& command) {
  std::string text;
  const auto add = [&](const std::string& specification) {
    text += " \\\n      " + single_quoted(specification);
  };
  for (const Option& option : command.options) {
    const std::string value =
        fmt::format(":{}:{}", escaped(option.value, ":"), escaped(zsh_action(offer_for(option)), ":"));
    for (const std::string& name : option.names) {
      const bool takes_equals = !option.value.empty() && name.starts_with("--");
      add(fmt::format("{}{}{}[{}]{}", option.repeats ? "*" : "", name, takes_equals ? "=" : "",
                      escaped(option.help, "\\[]:"), option.value.empty() ? "" : value));
    }
  }
  for (const Option& operand : command.operands)
    add(fmt::format("{}:{}:_files", operand.repeats ? "*" : "", operand.names.front()));
  return text;
}

std::string fish_line(std::string_view condition, std::string_view what, std::string_view help) {
  return fmt::format("complete -c troupe -n '{}' {} -d '{}'\n", condition, what, escaped(help, "\\'"));
}

std::string fish_lines(std::string_view condition, const Command& command) {
  std::string text;
  for (const Option& option : command.options) {
    std::vector<std::string> what;
    for (const std::string& name : option.names)
      what.push_back(name.starts_with("--") ? "-l " + name.substr(2) : "-s " + name.substr(1));
    if (!option.value.empty()) {
      const Offer offer = offer_for(option);
      what.push_back(
          fmt::format("{} -a '{}'", offer.paths == Paths::files ? "-r" : "-x",
                      offer.paths == Paths::folders ? "(__fish_complete_directories)" : offer.words));
    }
    text += fish_line(condition, spaced(what), option.help);
  }
  return text;
}

}  // namespace

std::string bash_completion(const Outline& outline) {
  std::string cases;
  std::vector<std::string> names;
  for (const Command& command : outline.commands) {
    names.push_back(command.name);
    cases += bash_cases(command, {.paths = command.operands.empty() ? Paths::none : Paths::files});
  }
  return fmt::format(bash_script, bash_cases(outline.program, {spaced(names)}) + cases);
}

std::string zsh_completion(const Outline& outline) {
  std::string names;
  std::string cases;
  for (const Command& command : outline.commands) {
    names += "\n      " + single_quoted(command.name + ":" + command.summary);
    cases += fmt::format("  argument:{})\n    _arguments{} ;;\n", command.name, zsh_specifications(command));
  }
  return fmt::format(zsh_script, zsh_specifications(outline.program), names, cases);
}

std::string fish_completion(const Outline& outline) {
  constexpr std::string_view at_start = "__fish_use_subcommand";
  std::string text =
      "# Completion for fish, from `troupe --generate fish`.\n\n" + fish_lines(at_start, outline.program);
  for (const Command& command : outline.commands) {
    text += "\n" + fish_line(at_start, "-f -a " + command.name, command.summary) +
            fish_lines("contains -- " + command.name + " (commandline -opc)[2]", command);
  }
  return text;
}

}  // namespace troupe::cli::manual
