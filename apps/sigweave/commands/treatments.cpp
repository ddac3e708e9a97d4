#include "workflows/treatments.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Treatments : public Command {
 public:
  void declare(Options& options) override {
    options.argument("RUN.h5", options_.run, "a result of seldom");
    options.output("TREATMENTS.tsv", options_.out, "a row a treatment (default: standard output)");
    declare_cell_line(options, options_.cell_line, "each");
  }

  void run(const workflows::Context& context) override { write_treatments(context, options_); }

 private:
  workflows::TreatmentsOptions options_;
};

const Register<Treatments> treatments_command({
    .name = "treatments",
    .topic = Topic::results,
    .summary = "List each drug's and ligand's half-dose, and what drugs do beside their targets",
    .example = "sigweave treatments run.h5 --out treatments.tsv",
});

}  // namespace
}  // namespace sigweave::app
