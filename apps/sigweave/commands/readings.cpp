#include "workflows/readings.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Readings : public Command {
 public:
  void declare(Options& o) override {
    o.argument("DATA", options_.data.path, "measurements, or a result file (.h5)");
    o.output("READINGS.tsv", options_.out, "a row a reading (default: standard output)");
    declare_reading(o, options_.data.options);
    declare_panel(o, options_.data);
  }

  void run(const workflows::Context&) override { write_readings(options_); }

 private:
  workflows::ReadingsOptions options_;
};

const Register<Readings> readings_command(
    {.name = "readings",
     .topic = Topic::data,
     .summary = "List the measurements as a tidy table, to plot beside predictions",
     .example = "sigweave readings run.h5 --out readings.csv"});

}  // namespace
}  // namespace sigweave::app
