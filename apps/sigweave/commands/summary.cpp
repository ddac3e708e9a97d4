#include "workflows/summary.hpp"

#include "frame/command.hpp"

namespace sigweave::app {
namespace {

class Summary : public Command {
 public:
  void declare(Options& o) override { o.argument("RUN.h5", run_, "a result of seldom or pbtn"); }

  void run(const workflows::Context& context) override { Output{}.write(summarise(context, run_)); }

 private:
  std::filesystem::path run_;
};

const Register<Summary> summary_command(
    {.name = "summary",
     .topic = Topic::results,
     .summary = "Say in a few lines what a result holds, and how the run checked itself",
     .example = "sigweave summary run.h5"});

}  // namespace
}  // namespace sigweave::app
