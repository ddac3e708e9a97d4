#include "workflows/seldom.hpp"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "cluster/queue.hpp"
#include "ode/batch.hpp"
#include "seldom/training.hpp"
#include "store/seldom.hpp"
#include "workflows/ensemble_run.hpp"
#include "workflows/versions.hpp"

namespace sigweave::workflows {
namespace {

/// The members that the options ask for and the pool lacks.
std::vector<std::size_t> members_to_train(const store::MemberPool& pool,
                                          const SeldomOptions& options) {
  const std::size_t first = options.part * options.members;
  std::vector<std::size_t> absent;
  for (std::size_t index = first; index < first + options.members; ++index) {
    if (!pool.has(index)) absent.push_back(index);
  }
  if (pool.size() + absent.size() > options.members) {
    throw InputError(
        "cannot resume {}: it holds members other than the {} to {} that --members {} asks for",
        options.out.path.string(), first, first + options.members - 1, options.members);
  }
  return absent;
}

/// A worker's whole task. It shares the training, since a stop abandons running jobs.
cluster::Queue training_queue(const std::shared_ptr<const seldom::Training>& training) {
  const auto train = [training](std::size_t, const Bytes& ddn) {
    return store::MemberTables::packed(training->train(from_bytes<seldom::Ddn>(ddn)));
  };
  return {.work = train, .stoppable = true};
}

/// Every rank must call it; the pool and the answer are the root's. Empty after a stop.
std::optional<Conclusion> train_and_conclude(const cluster::Communicator& world,
                                             const seldom::Training& training, cluster::Queue queue,
                                             const store::MemberPool* pool) {
  std::optional<Conclusion> conclusion;
  queue.errand = concluding_errand(training.ensemble({}), pool, conclusion);
  if (!run_queue(world, queue)) return std::nullopt;
  if (world.broadcast(conclusion.has_value())) return conclusion;
  return conclude(world, training.ensemble({}), pool);
}

/// The master samples each member's network, and journals each trained member as it arrives.
void lead(const Context& context, const SeldomOptions& options, const seldom::Training& training,
          const store::Identity& identity, cluster::Queue queue) {
  EnsembleRun run(options.out, options.resume, identity);
  store::MemberPool& pool = run.members();
  const std::vector<std::size_t> wanted = members_to_train(pool, options);
  log_placement(context, ode::simd_target());
  log_frame(context.log, identity.data, training.frame());
  if (pool.size() > 0) context.log.info("resuming with {} members done", pool.size());

  const auto show_progress = [&] {
    context.log.progress({"members", pool.size(), options.members});
  };
  queue.jobs = wanted.size();
  queue.prepare = [&](std::size_t job) { return to_bytes(training.sample(wanted[job])); };
  queue.collect = [&](std::size_t job, const Bytes& member) {
    pool.add(wanted[job], member);
    pool.write_ahead(options.part * options.members);
    show_progress();
  };
  show_progress();
  const auto conclusion = train_and_conclude(context.world, training, std::move(queue), &pool);
  run.save(context.log, training.frame(), conclusion, library_versions());
  if (conclusion) return;
  throw Stopped(fmt::format("stopped with {} of {} members saved in {}; continue with --resume",
                            pool.size(), options.members, options.out.path.string()));
}

}  // namespace

void run_seldom(const Context& context, const SeldomOptions& options) {
  train_seldom(context, read_seldom_inputs(context, options.inputs), options);
}

void train_seldom(const Context& context, const SeldomProblem& problem,
                  const SeldomOptions& options) {
  const auto& [data, settings] = problem;
  const auto training = std::make_shared<const seldom::Training>(data, settings);
  if (context.world.is_root()) {
    const store::Identity identity{"seldom", data, store::describe(settings, training->frame()),
                                   settings.network.value_or(settings.prior).edges};
    lead(context, options, *training, identity, training_queue(training));
  } else {
    train_and_conclude(context.world, *training, training_queue(training), nullptr);
  }
}

}  // namespace sigweave::workflows
