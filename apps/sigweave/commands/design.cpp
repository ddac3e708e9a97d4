#include "workflows/design.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Design : public Command {
 public:
  void declare(Options& options) override {
    options.argument("DATA", options_.data.path, "measurements, or a result file (.h5)");
    options.output("DESIGN.csv", options_.out, "the design (default: standard output)");
    declare_conditions(options, options_.design);
    declare_reading(options, options_.data.options);
  }

  void run(const workflows::Context& context) override {
    workflows::write_design(context, options_);
  }

 private:
  workflows::DesignOptions options_;
};

const Register<Design> design_command({
    .name = "design",
    .topic = Topic::data,
    .summary = "Write a design file to edit and give to predict",
    .example = "sigweave design run.h5 --out design.csv\n"
               "sigweave design data.csv --condition EGF --condition EGF,ERKi --times 0:5:60",
});

}  // namespace
}  // namespace sigweave::app
