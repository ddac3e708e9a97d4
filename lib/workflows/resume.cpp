#include "workflows/resume.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "store/pbtn_settings.hpp"
#include "store/seldom.hpp"
#include "workflows/pbtn.hpp"
#include "workflows/seldom.hpp"

namespace sigweave::workflows {
namespace {

void resume_seldom(const Context& context, const ResumeOptions& options) {
  if (options.generations) throw InputError("--generations is for results of pbtn; use --members");
  const SeldomProblem problem = context.world.share([&] {
    const store::Result result = store::open_result(options.run);
    return SeldomProblem{result.header.identity.data, store::read_settings(result)};
  });
  const std::vector<std::size_t> done = context.world.share(
      [&] { return store::read_member_indices(store::open_result(options.run)); });
  SeldomOptions run{.out = {options.run}, .resume = true};
  run.members = options.members.value_or(std::max(run.members, done.size()));
  run.part = done.empty() ? 0 : done.front() / run.members;
  train_seldom(context, problem, run);
}

void resume_pbtn(const Context& context, const store::Identity& identity,
                 const ResumeOptions& options) {
  if (options.members) throw InputError("--members is for results of seldom; use --generations");
  PbtnOptions run{
      .settings = store::read_pbtn_settings(identity), .out = {options.run}, .resume = true};
  run.settings.stop.generations = options.generations.value_or(run.settings.stop.generations);
  PbtnInputs inputs = pbtn_inputs_of(identity.data, run.settings);
  inputs.prior = store::read_pbtn_prior(identity, inputs.problem.nodes);
  sample_pbtn(context, inputs, run);
}

}  // namespace

void resume_run(const Context& context, const ResumeOptions& options) {
  const store::Identity identity =
      context.world.share([&] { return store::open_result(options.run).header.identity; });
  if (identity.program_version != version()) {
    throw InputError("cannot resume {}: it needs sigweave {}", options.run.string(),
                     identity.program_version);
  }
  if (identity.method == "pbtn") return resume_pbtn(context, identity, options);
  resume_seldom(context, options);
}

}  // namespace sigweave::workflows
