#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <format>
#include <string>

#include "commands/commands.hpp"
#include "http/text.hpp"
#include "tilepath/puzzle.hpp"

namespace {

using namespace tilepath;

/// Adds --some-name, which TILEPATH_SOME_NAME also sets.
template <typename Value>
CLI::Option* add_setting(CLI::App& command, const std::string& name, Value& value,
                         const std::string& help, const CLI::Validator& validator) {
  std::string variable = "TILEPATH_";
  for (const char c : name) variable += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  // CLI11 ignores a variable that fails an option's check, so the check is made afterwards.
  const auto check = [=](std::string given) {
    if (const std::string error = validator(given); !error.empty()) {
      throw std::runtime_error(std::format("--{} (or {}): {}", name, variable, error));
    }
  };
  return command.add_option("--" + name, value, help)
      ->envname(variable)
      ->capture_default_str()
      ->each(check);
}

void add_address(CLI::App& command, commands::ServeOptions& options) {
  add_setting(command, "host", options.host, "Address; 0.0.0.0 or :: for all", {});
  add_setting(command, "port", options.port, "Port; 0 picks a free one", CLI::Range(0, 65535));
}

/// Browsers send an origin in one exact form, so any other would never match.
std::string check_origins(std::string_view list) {
  const auto is_plain = [](char c) { return c > ' ' && c != '*' && c == http::to_lower(c); };
  for (const std::string& origin : http::split_list(list)) {
    const std::size_t scheme_end = origin.find("://");
    const bool is_exact = scheme_end != std::string::npos &&
                          !origin.substr(scheme_end + 3).contains('/') &&
                          std::ranges::all_of(origin, is_plain);
    if (origin != "*" && !is_exact) {
      return std::format("{:?} is no origin: write it as https://example.com, or *", origin);
    }
  }
  return "";
}

void add_serve(CLI::App& app, commands::ServeOptions& options) {
  CLI::App& serve = *app.add_subcommand("serve", "Run the HTTP service");
  add_address(serve, options);
  add_setting(serve, "log-level", options.log_level, "debug, info, warn, error or off",
              CLI::IsMember({"debug", "info", "warn", "error", "off"}));
  add_setting(serve, "cors-origin", options.cors_origins,
              "Origins whose pages may call, with commas", {check_origins, ""})
      ->delimiter(',')
      ->multi_option_policy(CLI::MultiOptionPolicy::Join);
  add_setting(serve, "threads", options.threads, "Threads for connections; a search uses up to 4",
              CLI::Range(1, 64));
  const CLI::Range seconds(0.001, 86400.0);
  const CLI::Validator timeout =
      seconds & CLI::Validator(
                    [](std::string_view text) {
                      return http::equals_ignoring_case(text, "nan") ? "nan is no time" : "";
                    },
                    "");
  add_setting(serve, "search-timeout", options.search_timeout, "Seconds of search for a request",
              timeout);
  add_setting(serve, "client-timeout", options.client_timeout, "Seconds that a client may stall",
              timeout);
  add_setting(serve, "idle-timeout", options.idle_timeout,
              "Seconds between a connection's requests", timeout);
  add_setting(serve, "shutdown-timeout", options.shutdown_timeout,
              "Seconds to finish requests after SIGTERM", timeout);
  serve.callback([&] { commands::serve(options); });

  CLI::App& healthcheck = *app.add_subcommand("healthcheck", "Exit 0 if the service answers");
  add_address(healthcheck, options);
  healthcheck.callback([&] { commands::healthcheck(options); });
}

void add_solve(CLI::App& app, commands::SolveOptions& options) {
  CLI::App& solve = *app.add_subcommand("solve", "Solve the boards of a file, one answer a line");
  solve.add_option("PUZZLE", options.puzzle)->required()->check(CLI::IsMember(puzzle_names()));
  solve.add_option("FILE", options.file, "A board or a row a line; standard input if left out");
  solve.add_option("--goal", options.goal, "The board to reach")->type_name("BOARD");
  solve.add_flag("--json", options.json, "Print a JSON object for each board");
  solve.callback([&] { commands::solve(options); });
}

/// Beside a service named tilepath, Kubernetes and Docker links set TILEPATH_PORT=tcp://...
void forget_service_link() {
  // NOLINTBEGIN(concurrency-mt-unsafe): there are no threads yet
  const char* port = std::getenv("TILEPATH_PORT");
  if (port != nullptr && std::string_view(port).starts_with("tcp://")) unsetenv("TILEPATH_PORT");
  // NOLINTEND(concurrency-mt-unsafe)
}

}  // namespace

int main(int argc, char** argv) try {
  forget_service_link();
  CLI::App app("Solves sliding-tile puzzles in the fewest moves.", "tilepath");
  app.set_version_flag("--version", "tilepath " TILEPATH_VERSION);
  app.require_subcommand(0, 1);
  commands::ServeOptions serve_options;
  commands::SolveOptions solve_options;
  add_serve(app, serve_options);
  add_solve(app, solve_options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    return app.exit(help_or_version);
  }
  if (app.get_subcommands().empty()) throw std::runtime_error("give a command; --help lists them");
  return 0;
} catch (const std::exception& error) {
  std::ignore = std::fprintf(stderr, "tilepath: %s\n", error.what());  // NOLINT(*-use-std-print)
  return 1;
}
