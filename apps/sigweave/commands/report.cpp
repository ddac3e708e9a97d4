#include "workflows/report.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Report : public Command {
 public:
  void declare(Options& options) override {
    options.argument("RUN.h5", options_.run, "a result of seldom or pbtn");
    options.output("REPORT.html", options_.out, "the report").required();
    declare_cell_line(options, options_.cell_line, "all of them");
    options
        .add("fdr", "RATE", options_.false_discovery_rate,
             "the false discovery rate at which a panel's edges differ")
        .range(0, 1);
    options.add("truth", "NETWORK", options_.truth, "a known network, to hold the edges to");
    options.flag("undirected", options_.undirected, "ignore the known edges' directions");
    options.add("validation", "FILE", options_.validation, "the table that validate wrote");
    options.add("test", "DATA", options_.test, "new measurements to hold the predictions to");
    options.add("design", "FILE", options_.design.path, "experiments to predict");
    declare_conditions(options, options_.design);
    declare_targets(options, options_.design.facts);
    options.add("signal", "NAME", options_.signals, "draw the time courses of these signals only");
    options.add("lower", "A,B", options_.lower, "rank the drugs by how far they lower these");
    options.add("raise", "A,B", options_.raise, "and raise these");
    options.add("time-unit", "UNIT", options_.units.time, "for the axes, such as min");
    options.add("dose-unit", "UNIT", options_.units.dose, "the same for doses");
    options.add("signal-unit", "UNIT", options_.units.signal, "the same for readings");
  }

  void run(const workflows::Context& context) override {
    workflows::write_report(context, options_);
  }

 private:
  workflows::ReportOptions options_;
};

const Register<Report> report_command({
    .name = "report",
    .topic = Topic::results,
    .summary = "Write one HTML page of what a run found, and how far to trust it",
    .example = "sigweave report run.h5 --out report.html\n"
               "sigweave report run.h5 --truth known.sif --condition EGF,ERKi --out report.html",
});

}  // namespace
}  // namespace sigweave::app
