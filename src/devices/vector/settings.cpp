#include "devices/vector/settings.hpp"

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "base/base64.hpp"
#include "base/bytes.hpp"
#include "base/files.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "devices/address.hpp"
#include "devices/vector/ini.hpp"
#include "disk/files.hpp"

namespace troupe::devices::vector {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_file_bytes = std::size_t{1} << 20;
constexpr const char* set_up_again = "run the SDK's set-up again: python3 -m anki_vector.configure";

fs::path settings_file() {
  return home_folder() / ".anki_vector" / "sdk_config.ini";
}

/// Some tools write the port after the address.
void take_port_from_host(RobotSettings& robot) {
  const std::optional<AddressParts> parts = split_address(robot.host);
  if (!parts) return;
  if (robot.port.empty()) robot.port = parts->port.value_or("");
  robot.host = std::string(parts->host);
}

std::string names_of(const std::vector<RobotSettings>& robots) {
  std::vector<std::string> names;
  names.reserve(robots.size());
  for (const RobotSettings& robot : robots)
    names.push_back(robot.name.empty() ? robot.serial : fmt::format("{} ({})", robot.serial, robot.name));
  return fmt::format("{}", fmt::join(names, ", "));
}

Result<RobotSettings> choose_among(const std::vector<RobotSettings>& robots, std::string_view which) {
  const auto refuse = [](std::string cause, std::string remedy) {
    return failure(
        {.file = settings_file().string(), .cause = std::move(cause), .remedy = std::move(remedy)});
  };
  if (robots.empty()) {
    return refuse("no robot is set up here",
                  "the SDK's set-up (python3 -m anki_vector.configure) or wire-pod writes this file");
  }
  const std::string remedy = "name one in --on, by serial number or name: " + names_of(robots);
  if (which.empty() && robots.size() > 1) return refuse("several robots are set up", remedy);
  for (const RobotSettings& robot : robots) {
    if (which.empty() || robot.answers_to(which)) return robot;
  }
  return refuse("there is no robot " + in_quotes(which), remedy);
}

/// A folder that was copied from another machine still names the certificate's old place.
fs::path find_certificate(const RobotSettings& robot) {
  const std::string written = paths::with_forward_slashes(robot.certificate);
  const fs::path folder = robot.file.parent_path();
  fs::path named = written.starts_with("~/") ? home_folder() / written.substr(2) : folder / written;
  std::error_code ignored;
  for (const fs::path& path : {named, fs::path(written), folder / named.filename()}) {
    if (fs::is_regular_file(path, ignored)) return path;
  }
  return named;
}

/// gRPC would report a damaged one as a robot that cannot be reached.
bool holds_whole_certificate(std::string_view pem) {
  constexpr std::string_view opening = "-----BEGIN CERTIFICATE-----";
  constexpr std::uint32_t der_sequence = 0x3082;  // Two bytes of length follow.
  const std::size_t start = pem.find(opening);
  const std::size_t end = pem.find("-----END CERTIFICATE-----", start);
  if (end == std::string_view::npos) return false;
  const std::string der = from_base64(pem.substr(0, end).substr(start + opening.size())).value_or("");
  ByteReader reader(der);
  return reader.big(2) == der_sequence && reader.big(2) + 4 == der.size();
}

Result<std::string> read_certificate(const RobotSettings& robot) {
  const fs::path file = find_certificate(robot);
  const Result<std::string> pem = read_file(file, most_file_bytes).map(decode_text);
  if (pem && holds_whole_certificate(*pem)) return *pem;
  return robot.fault(fmt::format("the certificate {}: {}", file.string(),
                                 pem ? "this is not a whole PEM certificate" : pem.error().cause),
                     fmt::format("correct \"cert\", or {}", set_up_again));
}

}  // namespace

bool RobotSettings::answers_to(std::string_view which) const {
  return equal_ignoring_case(which, serial) || equal_ignoring_case(which, name) ||
         equal_ignoring_case(fmt::format("Vector-{}", which), name) || equal_ignoring_case(which, host);
}

tl::unexpected<Diagnostic> RobotSettings::fault(std::string cause, std::string remedy) const {
  return failure({.file = file.string(),
                  .place = fmt::format("[{}]", serial),
                  .cause = std::move(cause),
                  .remedy = std::move(remedy)});
}

Result<std::vector<RobotSettings>> read_robots() {
  const fs::path file = settings_file();
  std::vector<RobotSettings> robots;
  if (std::error_code error; !fs::exists(file, error) && !error) return robots;
  auto sections = read_file(file, most_file_bytes).and_then(parse_ini);
  if (!sections) {
    sections.error().file = file.string();
    return failure(sections.error());
  }
  for (IniSection& section : *sections) {
    auto& values = section.values;
    robots.push_back(
        {file, section.name, values["name"], values["ip"], values["port"], values["cert"], values["guid"]});
    take_port_from_host(robots.back());
  }
  return robots;
}

Result<RobotSettings> choose_robot(std::string_view which) {
  if (const char* usual = std::getenv("ANKI_ROBOT_SERIAL"); which.empty() && usual != nullptr) which = usual;
  Result<RobotSettings> robot =
      read_robots().and_then([&](const auto& robots) { return choose_among(robots, which); });
  if (robot && robot->host.empty())
    return robot->fault("\"ip\" is missing", "add a line \"ip = ADDRESS\" with the robot's address");
  return robot;
}

Result<Login> login_for(const RobotSettings& robot) {
  for (const auto& [key, value] :
       {std::pair("name", &robot.name), {"cert", &robot.certificate}, {"guid", &robot.token}}) {
    if (value->empty()) return robot.fault(in_quotes(key) + " is missing", set_up_again);
  }
  const auto fits_a_header = [](char letter) { return letter >= ' ' && letter <= '~'; };
  if (!std::all_of(robot.token.begin(), robot.token.end(), fits_a_header))
    return robot.fault("\"guid\" holds a character that no token has", set_up_again);

  Login login{robot};
  if (!robot.port.empty()) {
    const auto port = port_in(robot.port);
    if (!port) return robot.fault("the port must be a number from 1 to 65535", "a robot listens on 443");
    login.port = *port;
  }
  return read_certificate(robot).map([&](std::string&& pem) {
    login.certificate_pem = std::move(pem);
    return login;
  });
}

fs::path home_folder() {
  if (const char* home = std::getenv("HOME"); home != nullptr && *home != '\0') return home;
  const passwd* user = ::getpwuid(::getuid());
  return user != nullptr ? user->pw_dir : "/";
}

}  // namespace troupe::devices::vector
