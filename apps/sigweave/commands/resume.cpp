#include "workflows/resume.hpp"

#include "frame/command.hpp"

namespace sigweave::app {
namespace {

class Resume : public Command {
 public:
  void declare(Options& options) override {
    options.argument("RUN.h5", options_.run, "a result of seldom or pbtn, which is replaced");
    options
        .add("members", "N", options_.members, "seldom: models in all (default: 100, or as it has)")
        .range(1, 1e6);
    options
        .add("generations", "N", options_.generations,
             "pbtn: stop here if not converged (default: as for pbtn)")
        .range(1, 1e12);
  }

  void run(const workflows::Context& context) override { workflows::resume_run(context, options_); }

 private:
  workflows::ResumeOptions options_;
};

const Register<Resume> resume_command({
    .name = "resume",
    .topic = Topic::inference,
    .summary = "Continue or extend a result, with the data and settings that it holds",
    .example = "sigweave resume run.h5 --members 400\n"
               "mpirun -np 8 sigweave resume run.h5 --generations 80000",
    .execution = Execution::resumable,
});

}  // namespace
}  // namespace sigweave::app
