#include "workflows/submit.hpp"

#include "frame/command.hpp"
#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

class Submit : public Command {
 public:
  void declare(Options& o) override {
    o.argument("RUN.h5", options_.run, "a result of seldom on one of the challenge's data sets");
    o.output("FOLDER", options_.out, "where the files go; several runs may share it").required();
    o.add("team", "NAME", options_.team, "starts each file's name");
    declare_cell_line(o, options_.cell_line, "each");
  }

  void run(const workflows::Context& context) override { write_submission(context, options_); }

 private:
  workflows::SubmitOptions options_;
};

const Register<Submit> submit_command(
    {.name = "submit",
     .topic = Topic::assessment,
     .summary = "Write networks and predictions in the HPN-DREAM challenge's formats",
     .example = "sigweave submit BT20.h5 --out submission"});

}  // namespace
}  // namespace sigweave::app
