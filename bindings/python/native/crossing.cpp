#include "crossing.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "base/text.hpp"
#include "production/outputs.hpp"
#include "production/playable.hpp"

namespace troupe::python {
namespace {

py::object from_diagnostics_module(const char* name) {
  return py::module_::import("troupe._diagnostics").attr(name);
}

py::object or_throw(PyObject* made) {
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(made);
}

/// Ends work whose errors the listener has heard.
const Diagnostic already_told;

class IdleMeter final : public Meter {
 public:
  void step(std::int64_t /*count*/) override {}
};

class SignalMeter final : public Meter {
 public:
  explicit SignalMeter(Unlocked& unlocked) : unlocked_(unlocked) {}

  void step(std::int64_t /*count*/) override {
    if (Clock::now() < next_look_) return;
    unlocked_.heed_signals();
    next_look_ = Clock::now() + patience;
  }

 private:
  using Clock = std::chrono::steady_clock;
  // Each look waits for the lock, which a busy thread holds for 5 ms at a time.
  static constexpr std::chrono::milliseconds patience{50};

  Unlocked& unlocked_;
  Clock::time_point next_look_ = Clock::now() + patience;
};

}  // namespace

py::str text_of(std::string_view bytes) {
  return or_throw(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape"));
}

py::list names_of(const Body& body) {
  py::list names;
  for (const Channel& channel : body.channels()) names.append(text_of(channel.name));
  return names;
}

py::memoryview view_of(Block block) {
  block.bytes.reserve(1);  // A buffer needs an address, even if it is empty.
  return {py::cast(std::move(block))};
}

py::list diagnostics_of(const Report& report) {
  const py::object make = from_diagnostics_module("from_core");
  py::list list;
  for (const Diagnostic& item : report.items) {
    list.append(make(static_cast<int>(item.severity), text_of(item.file), text_of(item.place),
                     text_of(item.cause), text_of(item.remedy)));
  }
  return list;
}

void fail(Diagnostic fault) {
  const py::object type = from_diagnostics_module("TroupeError");
  PyErr_SetObject(type.ptr(), type(*diagnostics_of({{std::move(fault)}})).ptr());
  throw py::error_already_set();
}

py::object Options::find(const char* name) const {
  return given_.attr("get")(name);
}

std::string Options::bytes_of(const char* name, const py::handle& value) {
  if (py::isinstance<py::bytes>(value)) return value.cast<std::string>();
  if (!py::isinstance<py::str>(value)) refuse_type(name, "a str", value);
  return or_throw(PyUnicode_AsEncodedString(value.ptr(), "utf-8", "surrogateescape")).cast<std::string>();
}

std::optional<std::string> Options::maybe_text(const char* name) const {
  const py::object value = find(name);
  return value.is_none() ? std::nullopt : std::optional(bytes_of(name, value));
}

std::vector<std::string> Options::texts(const char* name) const {
  const py::object value = find(name);
  if (value.is_none()) return {};
  if (py::isinstance<py::str>(value)) return {bytes_of(name, value)};
  std::vector<std::string> texts;
  for (const py::handle each : value) texts.push_back(bytes_of(name, each));
  return texts;
}

std::string Options::path(const char* name) const {
  const py::object value = find(name);
  if (value.is_none()) return {};
  auto path = py::module_::import("os").attr("fsencode")(value).cast<std::string>();
  if (path.empty() || path.find('\0') != std::string::npos) refuse(name, "a path");
  return path == standard_output ? "./" + path : path;
}

std::optional<Time> Options::time(const char* name) const {
  const auto ms = number(name, Range<double>{0, ranges::time_ms.most});
  return ms ? Time::from_ms(*ms) : std::nullopt;
}

std::optional<std::size_t> Options::index_among(const char* name,
                                                std::span<const std::string_view> words) const {
  const std::optional<std::string> word = maybe_text(name);
  if (!word) return std::nullopt;
  const auto found = std::find(words.begin(), words.end(), lower_case(*word));
  if (found == words.end()) refuse(name, fmt::format("one of {}", fmt::join(words, ", ")));
  return found - words.begin();
}

void Options::refuse(const char* name, const std::string& expected) const {
  fail({.place = name,
        .cause = fmt::format("it must be {}, not {}", expected, std::string(py::repr(find(name))))});
}

void Options::refuse_type(const char* name, std::string_view expected, const py::handle& value) {
  throw py::type_error(fmt::format("{} must be {}, not {}", name, expected, Py_TYPE(value.ptr())->tp_name));
}

void Unlocked::lock() {
  try {
    PyEval_RestoreThread(thread_);
  } catch (...) {
    // Python is exiting, and ends a daemon thread by unwinding it, which would abort the process from here.
    for (;;) ::pause();
  }
}

void Unlocked::heed_signals() {
  lock();
  std::exception_ptr raised;
  if (PyErr_CheckSignals() != 0) raised = std::make_exception_ptr(py::error_already_set());
  thread_ = PyEval_SaveThread();
  if (raised) std::rethrow_exception(raised);
}

std::unique_ptr<Meter> Call::begin(std::string /*label*/, std::int64_t /*total*/) {
  return std::make_unique<SignalMeter>(unlocked_);
}

std::unique_ptr<Meter> Collector::begin(std::string label, std::int64_t total) {
  if (metering_ == nullptr) return std::make_unique<IdleMeter>();
  return metering_->begin(std::move(label), total);
}

void pass_on(const Report& told) {
  if (!told.items.empty()) from_diagnostics_module("tell")(diagnostics_of(told));
}

void forget_lines(Report& report) {
  for (Diagnostic& item : report.items) {
    while (item.place.starts_with("line ") || item.place.starts_with("column ")) {
      const std::size_t comma = item.place.find(", ");
      item.place.erase(0, comma == std::string::npos ? comma : comma + 2);
    }
  }
}

Result<std::optional<Document>> Source::held(Listener& listener) const {
  if (!json) return std::nullopt;
  Report report;
  Result<Imported> imported = read_score(*json, report, reader_beside(path));
  if (!imported) report.items.push_back(imported.error());
  forget_lines(report);
  listener.tell(report);
  if (report.count(Severity::error) > 0) return failure(already_told);
  Document document{path, imported->format, std::move(imported->score)};
  for (const FormatInfo& each : formats()) {
    if (each.name == format) document.format = each.name;
  }
  return document;
}

Result<std::vector<Document>> Source::documents(const PlayArguments& arguments, Assets& assets,
                                                Listener& listener) const {
  if (json) {
    return held(listener).map([&](std::optional<Document>&& document) {
      assets.name_sounds(*document);
      stand_by(*document, arguments.until);
      return std::vector{std::move(*document)};
    });
  }
  Playable playable = read_playable(arguments, assets, listener);
  if (playable.has_faults) return failure(already_told);
  return std::move(playable.documents);
}

CharacterArguments character_in(const Options& options) {
  return {options.path("character"), options.path("body"), options.flag("still")};
}

std::uint64_t seed_in(const Options& options) {
  return options.number("seed", ranges::seed).value_or(0);
}

PlayArguments play_arguments_in(const Options& options) {
  PlayArguments arguments{.input = options.path("input"),
                          .clip = options.text("clip"),
                          .triggers = options.texts("triggers"),
                          .assets = options.path("assets"),
                          .character = character_in(options),
                          .profile = options.choice<Profile>("profile", profile_words),
                          .seed = seed_in(options),
                          .from = options.time("from_ms").value_or(Time{}),
                          .until = options.time("until_ms"),
                          .rate_hz = options.number("rate_hz", ranges::frame_rate_hz),
                          .touch = {.device = options.path("device")}};
  if (!arguments.clip.empty() && !arguments.triggers.empty())
    fail({.cause = "both a clip and triggers are named", .remedy = "leave out one of them"});
  arguments.loops = options.number("loops", ranges::loops).value_or(arguments.loops);
  arguments.speed = options.number("speed", ranges::speed).value_or(arguments.speed);
  arguments.wait = options.time("wait_ms").value_or(arguments.wait);
  arguments.touch.gain = options.number("gain", ranges::gain).value_or(arguments.touch.gain);
  return arguments;
}

Result<std::string> json_of(const Score& score, Listener& listener) {
  Report report;
  Result<std::string> json = write_score(score, "troupe", {}, report);
  listener.tell(report);
  return json;
}

}  // namespace troupe::python
