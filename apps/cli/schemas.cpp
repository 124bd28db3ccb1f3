#include "schemas.hpp"

#include <fmt/core.h>

#include "console.hpp"
#include "disk/files.hpp"
#include "production/outputs.hpp"
#include "schema/lookup.hpp"
#include "schema/typescript.hpp"
#include "schema_files/files.hpp"

namespace troupe::cli {
namespace {

using schema::Schema;
using schema::Source;

/// A root with nothing in it is most likely the wrong folder.
Result<std::vector<Source>> sources_in(const std::vector<std::string>& roots) {
  std::vector<Source> all;
  for (const fs::path root : roots) {
    const auto sources = schema::load_roots({&root, 1});
    if (!sources) return failure(sources.error());
    if (sources->empty()) return failure({.file = root.string(), .cause = "there is no .schema file here"});
    all.insert(all.end(), sources->begin(), sources->end());
  }
  return all;
}

Result<void> spare_sources(const std::string& output, std::span<const Source> sources) {
  for (const Source& source : sources) {
    if (auto spared = spare_inputs(output, {source.origin}); !spared) return spared;
  }
  return {};
}

Result<void> deliver(const std::string& output, std::string_view bytes) {
  if (output != standard_output) return write_file(output, bytes);
  print(bytes);
  return {};
}

/// Of the user's own files.
std::string summary_of(const Schema& compiled, std::span<const Source> sources) {
  std::set<std::string_view> paths;
  for (const Source& source : sources) paths.insert(source.path);
  std::size_t types = 0;
  std::size_t enums = 0;
  std::size_t components = 0;
  for (const schema::File& file : compiled.files()) {
    if (!paths.contains(file.path)) continue;
    types += file.types.size();
    enums += file.enums.size();
    components += file.components.size();
  }
  return fmt::format("compiled {}: {}, {}, {}", counted(paths.size(), "file"), counted(types, "type"),
                     counted(enums, "enum"), counted(components, "component"));
}

Exit write_outputs(const SchemaArguments& arguments, const Schema& compiled,
                   std::span<const Source> sources) {
  if (!arguments.bundle.empty()) {
    const auto written = deliver(arguments.bundle, to_text(schema::bundle_of(compiled)));
    if (!written) return refuse(written.error());
  }
  if (!arguments.typescript.empty()) {
    // A worker meets every component of a world, and not only those that the roots import.
    const auto written = schema::compile_for_world(sources).and_then(
        [&](const Schema& whole) { return deliver(arguments.typescript, schema::typescript_of(whole)); });
    if (!written) return refuse(written.error());
  }
  tell_summary(summary_of(compiled, sources));
  return Exit::success;
}

schema::SnapshotForm form_of(const SnapshotArguments& arguments) {
  if (!arguments.form) return schema::snapshot_form_of(arguments.output);
  return arguments.form == SnapshotArguments::Form::json ? schema::SnapshotForm::json
                                                         : schema::SnapshotForm::binary;
}

Exit refuse_snapshot(Diagnostic fault, const std::string& input) {
  if (schema::is_missing_component(fault) && fault.remedy.empty())
    fault.remedy = "name the root that defines it with --schema";
  return refuse(std::move(fault), input);
}

}  // namespace

Exit compile_schemas(const SchemaArguments& arguments) {
  if (!arguments.bundle.empty() && arguments.bundle == arguments.typescript)
    return wrong_usage("--bundle and --typescript name the same output");
  const auto sources = sources_in(arguments.roots);
  if (!sources) return refuse(sources.error());
  for (const std::string& output : {arguments.bundle, arguments.typescript}) {
    if (const auto spared = spare_sources(output, *sources); !spared) return refuse(spared.error());
  }
  Report report;
  const auto compiled = schema::compile(*sources, report);
  tell(report);
  return compiled ? write_outputs(arguments, *compiled, *sources) : Exit::bad_input;
}

Exit convert_snapshot(const SnapshotArguments& arguments) {
  if (arguments.output == standard_output && !arguments.form)
    return wrong_usage("standard output has no extension to tell the form by",
                       "add --to json or --to binary");
  const auto sources = sources_in(arguments.roots);
  if (!sources) return refuse(sources.error());
  const auto spared = spare_inputs(arguments.output, {arguments.input}).and_then([&] {
    return spare_sources(arguments.output, *sources);
  });
  if (!spared) return refuse(spared.error());

  Report findings;
  const auto compiled = schema::compile_for_world(*sources, findings);
  tell(findings);
  if (!compiled) return Exit::bad_input;

  const auto entities = schema::load_snapshot(*compiled, arguments.input);
  if (!entities) return refuse_snapshot(entities.error(), arguments.input);
  Report losses;
  const auto bytes = schema::snapshot_file(*compiled, *entities, form_of(arguments), losses);
  if (!bytes) return refuse_snapshot(bytes.error(), arguments.input);
  tell(losses, arguments.input);
  if (const auto written = deliver(arguments.output, *bytes); !written) return refuse(written.error());
  return Exit::success;
}

}  // namespace troupe::cli
