#include "workflows/export.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Export : public Command {
 public:
  void declare(Options& options) override {
    using enum workflows::ExportFormat;
    options.argument("RUN.h5", options_.run, "a result of seldom; for a network, of pbtn too");
    options.output("PATH", options_.out, "a model (.xml), a PEtab folder, or a network (.sif, ...)")
        .required();
    options.choice<workflows::ExportFormat>(
        "format", options_.format, {{"sbml", sbml}, {"petab", petab}, {"network", network}},
        "what to write (default: by the extension of --out)");
    options.add("member", "I", options_.member,
                "counting from 0 (default: the one that fits best)");
    options.add("condition", "A,B=DOSE", options_.condition,
                "the treatments that the SBML model is set to (default: the first experiment's)");
    declare_targets(options, options_.facts);
    declare_cell_line(options, options_.cell_line);
  }

  void run(const workflows::Context& context) override {
    workflows::write_export(context, options_);
  }

 private:
  workflows::ExportOptions options_;
};

const Register<Export> export_command({
    .name = "export",
    .topic = Topic::results,
    .summary = "Write a member as SBML or as a PEtab problem",
    .example = "sigweave export run.h5 --member 3 --condition EGF,MEKi --out model.xml\n"
               "sigweave export run.h5 --format petab --out problem",
});

}  // namespace
}  // namespace sigweave::app
