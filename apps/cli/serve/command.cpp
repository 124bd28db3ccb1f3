#include "serve/command.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "base/text.hpp"
#include "console.hpp"
#include "desktop.hpp"
#include "disk/files.hpp"
#include "net/client/url.hpp"
#include "net/clock.hpp"
#include "net/node.hpp"
#include "net/token.hpp"
#include "schema_files/files.hpp"
#include "serve/stage.hpp"
#include "serve/world_file.hpp"

#ifdef TROUPE_HAS_CLUSTER
#include "cluster/cluster.hpp"
#endif

namespace troupe::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::uint16_t usual_port = 8420;
constexpr double inspector_hours = 12;

/// A token holds whole seconds, and must not be short of any.
Time expiry_after(double hours) {
  return milliseconds(1000) *
         static_cast<std::int64_t>(std::ceil(net::system_time().seconds() + hours * 3600));
}

/// With its secret.
Result<WorldFile> read_world(const WorldHome& home) {
  Report report;
  Result<WorldFile> file = read_world_file(home, report);
  tell(report, home.file);
  if (!file) return file;
  Result<std::string> secret = secret_of(home);
  if (!secret) return failure(secret.error());
  file->options.secret = std::move(*secret);
  return file;
}

Result<net::NodeOptions> options_for(const WorldHome& home, const ServeArguments& arguments) {
  Result<WorldFile> file = read_world(home);
  if (!file) return failure(file.error());
  net::NodeOptions& options = file->options;
  if (const fs::path path = arguments.snapshot.empty() ? file->snapshot : fs::path(arguments.snapshot);
      !path.empty()) {
    Result<std::vector<schema::Entity>> entities = schema::load_snapshot(*options.schema, path);
    if (!entities) return failure(entities.error());
    options.snapshot = std::move(*entities);
  }
  Report report;
  const Result<void> staged = add_stage(std::move(file->stage), home.folder, options, report);
  tell(report, home.file);
  if (!staged) return failure(staged.error());
  if (const auto pages = near_program({"world/inspector.html", "../share/troupe/world/inspector.html"}))
    options.pages = reader_within(pages->parent_path());
  options.warn = [](const Diagnostic& diagnostic) { tell(diagnostic, "troupe"); };
  return std::move(options);
}

Result<std::unique_ptr<net::Storage>> storage_for(const WorldHome& home, const ServeArguments& arguments) {
  if (!arguments.database.empty()) return net::open_sqlite(arguments.database);
  return make_state_folder(home).and_then([&] { return net::open_sqlite(home.state / "world.db"); });
}

Result<net::HttpServer> listen_for(const ServeArguments& arguments) {
  net::Listening where{.address = arguments.address,
                       .port = static_cast<std::uint16_t>(arguments.port.value_or(usual_port))};
  if (!arguments.tls_certificate.empty()) {
    Result<net::Tls> tls = net::Tls::for_server(arguments.tls_certificate, arguments.tls_key);
    if (!tls) return failure(tls.error());
    where.tls = std::move(*tls);
  }
  Result<net::HttpServer> server = net::HttpServer::listen(where);
  if (server || arguments.port) return server;
  where.port = 0;
  return net::HttpServer::listen(where);
}

bool is_every_address(std::string_view address) {
  return address == "0.0.0.0" || address == "::";
}

std::string url_of(const ServeArguments& arguments, std::uint16_t port) {
  return fmt::format("{}://{}/", arguments.tls_certificate.empty() ? "http" : "https",
                     net::authority_of(is_every_address(arguments.address) ? "localhost" : arguments.address,
                                       std::to_string(port)));
}

bool is_postgres(std::string_view database) {
  return database.starts_with("postgres://") || database.starts_with("postgresql://");
}

/// Empty if they make sense together.
std::string fault_in(const ServeArguments& arguments) {
  if (arguments.tls_certificate.empty() != arguments.tls_key.empty())
    return "--tls-cert and --tls-key go together";
  if (!is_postgres(arguments.database) && arguments.database.find("://") != std::string::npos)
    return "--database must be a file's path, or a URL that starts with postgres://";
  if (!arguments.nats.empty() && !is_postgres(arguments.database))
    return "--nats needs --database postgres://...";
  if (arguments.nats.empty() && !(arguments.nats_ca + arguments.advertise).empty())
    return "--nats-ca and --advertise need --nats";
  if (arguments.advertise.empty() || net::address_of(arguments.advertise, "")) return "";
  return "--advertise must be an address such as https://node1.example.org:8420";
}

Result<net::Node> open_node(const WorldHome& home, const ServeArguments& arguments, net::NodeOptions options,
                            net::HttpServer server) {
  if (!is_postgres(arguments.database)) {
    return storage_for(home, arguments).and_then([&](std::unique_ptr<net::Storage>&& storage) {
      return net::Node::open(std::move(options), std::move(storage), std::move(server));
    });
  }
#ifdef TROUPE_HAS_CLUSTER
  if (!arguments.nats.empty() && std::getenv("TROUPE_WORLD_SECRET") == nullptr) {
    options.warn(
        {.severity = Severity::warning,
         .cause = "TROUPE_WORLD_SECRET is not set, so only nodes on this machine can join this one"});
  }
  cluster::Options cluster{arguments.database, arguments.nats, arguments.nats_ca, arguments.advertise};
  if (cluster.url.empty() && !is_every_address(arguments.address))
    cluster.url = url_of(arguments, server.port());
  return cluster::open_node(std::move(options), cluster, std::move(server));
#else
  return failure("", "this Troupe was built without PostgreSQL and NATS",
                 "install libpq-dev and libnats-dev and build it again, as ./run does by itself");
#endif
}

/// Each connection takes a descriptor, and shells allow about a thousand unless asked.
void allow_many_connections() {
  rlimit limit{};
  if (::getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = limit.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace

Exit serve(const ServeArguments& arguments) {
  if (const std::string fault = fault_in(arguments); !fault.empty()) return wrong_usage(fault);
  const Result<WorldHome> home = find_world(arguments.folder);
  if (!home) return refuse(home.error(), "troupe");
  Result<net::NodeOptions> options = options_for(*home, arguments);
  if (!options) return refuse(options.error(), home->file);
  allow_many_connections();
  Result<net::HttpServer> server = listen_for(arguments);
  if (!server) return refuse(server.error(), "troupe");

  const std::string url = url_of(arguments, server->port());
  const std::string token = net::sign_token(
      {.type = std::string(net::operator_type), .expiry = expiry_after(inspector_hours)}, options->secret);
  const std::string name = in_quotes(printable(options->name));
  const bool has_pages = options->pages != nullptr;
  Result<net::Node> node = open_node(*home, arguments, std::move(*options), std::move(*server));
  if (!node) return refuse(node.error(), "troupe");
  node->stop_on_interrupt();

  const Result<void> stored = node->run([&] {
    print(fmt::format("{0}\n{0}inspector.html#token={1}\n", url, token));
    std::fflush(stdout);
    tell_summary(fmt::format(
        "The world {} is open. The second address is for its operators. Press Ctrl+C to stop it.", name));
    if (!has_pages)
      tell_summary("Its pages are not built, so only workers can join. `./run serve` builds them.");
    if (has_pages && !arguments.no_open) open_in_browser(url);
  });
  return stored ? Exit::success : refuse(stored.error());
}

Exit make_token(const TokenArguments& arguments) {
  const Result<WorldHome> home = find_world(arguments.folder);
  if (!home) return refuse(home.error(), "troupe");
  const Result<WorldFile> file = read_world(*home);
  if (!file) return refuse(file.error(), home->file);
  if (!file->options.worker_types.contains(arguments.type)) {
    std::vector<std::string_view> types;
    for (const auto& [name, type] : file->options.worker_types) types.push_back(name);
    return refuse(
        {.cause = "there is no worker type " + in_quotes(arguments.type),
         .remedy = fmt::format(R"(add it to "workers", or choose from {})", fmt::join(types, ", "))},
        home->file);
  }
  net::Claims claims{
      .type = arguments.type, .id = as_utf8(arguments.id), .expiry = expiry_after(arguments.hours)};
  for (const std::string& attribute : arguments.attributes) claims.attributes.push_back(as_utf8(attribute));
  const std::string token = net::sign_token(claims, file->options.secret);
  if (const auto readable = net::read_token(token, file->options.secret); !readable)
    return refuse(readable.error(), "troupe");
  print(token + "\n");
  return Exit::success;
}

}  // namespace troupe::cli
