#include <fmt/format.h>

#include "manual/escaping.hpp"
#include "manual/outline.hpp"

namespace troupe::cli::manual {
namespace {

constexpr std::string_view opening = R"(.TH TROUPE 1 "" "Troupe )" TROUPE_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
troupe \- make characters perform
.SH SYNOPSIS
.B troupe
.I command
.RI [ options ]
.SH DESCRIPTION
Troupe puts voice, face, body, light and touch on one timeline, which plays on a robot, an avatar, a puppet or a
haptic device, or in a shared world.
.PP
An input's format is recognised by its content, and an output's follows its extension.
Results go to standard output, and messages to standard error.
.SH OPTIONS
)";

constexpr std::string_view closing = R"(.SH EXIT STATUS
0 for success, 1 for bad input or a failed check, and 2 for wrong usage.
.SH EXAMPLES
.EX
troupe perform voice.mp3 \-\-character head \-o hello.gif
troupe lipsync voice.mp3 \-o voice.json
troupe studio
.EE
.SH SEE ALSO
The manual starts at
.I share/doc/troupe/README.md
and the examples are in
.IR share/troupe/examples ,
both under the prefix where Troupe is installed, such as
.IR /usr .
)";

/// The mark of no width keeps a leading dot or quote from being taken for a request.
std::string roff(std::string_view text) {
  return "\\&" + escaped(text, "\\-");
}

std::string usage_of(const Option& option) {
  if (!option.names.front().starts_with('-'))
    return fmt::format("\\fI{}\\fR{}", roff(option.names.front()), option.repeats ? "..." : "");
  const std::string names = fmt::format("\\fB{}\\fR", roff(fmt::to_string(fmt::join(option.names, ", "))));
  return option.value.empty() ? names : fmt::format("{} \\fI{}\\fR", names, roff(option.value));
}

std::string list_of(const std::vector<Option>& options) {
  std::string text;
  for (const Option& option : options)
    text += fmt::format(".TP\n{}\n{}\n", usage_of(option), roff(option.help));
  return text;
}

std::string section_of(Command command) {
  std::erase_if(command.options, [](const Option& option) { return option.names.back() == "--help"; });
  std::string usage = "\\fBtroupe " + roff(command.name) + "\\fR";
  for (const Option& operand : command.operands)
    usage += operand.required ? " " + usage_of(operand) : " [" + usage_of(operand) + "]";
  for (Option option : command.options) {
    option.names.resize(1);
    if (option.required) usage += " " + usage_of(option);
  }
  return fmt::format(".SS {}\n{} [\\fIoptions\\fR]\n.PP\n{}.\n{}{}", command.name, usage,
                     roff(command.summary), list_of(command.operands), list_of(command.options));
}

}  // namespace

std::string man_page(const Outline& outline) {
  std::string text = std::string(opening) + list_of(outline.program.options) + ".SH COMMANDS\n";
  for (const Command& command : outline.commands) text += section_of(command);
  return text.append(closing);
}

}  // namespace troupe::cli::manual
