#pragma once

#include <benchmark/benchmark.h>

#include <vector>

#include "troupe/base/json.hpp"

namespace troupe {

/// Keeps each case's median time in nanoseconds, divided by its counter "units".
class Medians : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name == "median")
        cases.push_back({run.run_name.args, run.GetAdjustedRealTime() / run.counters.at("units")});
    }
  }

  Json::Object cases;
};

}  // namespace troupe
