#include <atomic>
#include <utility>

#include "devices/interruption.hpp"
#include "parts.hpp"
#include "production/playing.hpp"

namespace troupe::python {
namespace {

/// Opened by one thread, run once by another, and stopped by any.
class Playback {
 public:
  explicit Playback(const py::kwargs& given) {
    const Options options(given);
    const Source source(options);
    PlayingArguments arguments{.play = play_arguments_in(options)};
    for (const std::string& name : options.texts("devices"))
      arguments.on.push_back(or_fail(devices::parse_choice(name)));
    playing_.emplace(Call::run([&](Listener& listener) {
      auto opened =
          source.open(arguments.play, listener, [&](std::vector<Document>& documents, Assets& assets) {
            return Playing::open(std::move(documents), arguments, assets, told_);
          });
      listener.tell(std::exchange(told_.report, {}));
      return opened;
    }));
  }

  void run() {
    Playing playing = std::move(playing_.value());
    playing_.reset();
    Call::run([&](Listener& listener) {
      Result<void> played = std::move(playing).play([&] { return is_stopped_.load(); });
      if (!played) told_.report.items.push_back(played.error());
      // The signal may end Python as `playing` goes, before an exception could reach anyone.
      if (devices::Interruption::held() != 0) {
        for (Diagnostic& item : told_.report.items) {
          if (item.severity == Severity::error) item.severity = Severity::warning;
        }
        played = {};
      }
      listener.tell(told_.report);
      return played;
    });
  }

  void stop() { is_stopped_ = true; }

 private:
  Collector told_;
  std::optional<Playing> playing_;
  std::atomic<bool> is_stopped_ = false;
};

py::list all_devices() {
  const auto listings = Call::run(
      [](Listener& listener) { return Result<std::vector<devices::Listing>>(list_devices(listener)); });
  py::list all;
  for (const auto& [name, description] : listings)
    all.append(py::make_tuple(text_of(name), text_of(description)));
  return all;
}

}  // namespace

void define_devices(py::module_& module) {
  module.def("devices", all_devices);
  py::class_<Playback>(module, "Playback")
      .def(py::init<const py::kwargs&>())
      .def("run", &Playback::run)
      .def("stop", &Playback::stop);
}

}  // namespace troupe::python
