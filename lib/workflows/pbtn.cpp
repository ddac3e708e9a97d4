#include "workflows/pbtn.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <numeric>

#include "base/error.hpp"
#include "cluster/signals.hpp"
#include "data/text.hpp"
#include "ode/batch.hpp"
#include "pbtn/progress.hpp"
#include "store/pbtn.hpp"
#include "store/pbtn_settings.hpp"
#include "store/run.hpp"
#include "workflows/pbtn_inputs.hpp"
#include "workflows/pbtn_messages.hpp"
#include "workflows/rank_groups.hpp"
#include "workflows/versions.hpp"

namespace sigweave::workflows {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

/// The generations that the ranks run before they next report. An empty leg ends the run.
struct Leg {
  std::uint64_t from = 0, until = 0;
};

/// What one rank tells the root after a leg.
struct Report {
  store::Checkpoint reached;
  bool stop_requested = false;
};

/// The root's side of a run. The clock decides when ranks report and when the journal is written,
/// but never what is sampled or where a run that is left alone ends.
class Coordinator {
 public:
  Coordinator(Log& log, const PbtnOptions& options, const PbtnInputs& inputs)
      : log_(log),
        settings_(options.settings),
        path_(options.out.path),
        run_(options.out, options.resume,
             store::pbtn_identity(inputs.data, settings_, inputs.thresholds, inputs.prior)),
        progress_(inputs.problem, inputs.thresholds, settings_) {
    if (run_.earlier()) take(store::read_checkpoint(*run_.earlier()));
    for (std::size_t r = 0; r < run_.records(); ++r) {
      take(from_bytes<store::Checkpoint>(run_.record(r)));
    }
    if (now() > settings_.stop.generations) {
      throw InputError("cannot resume {}: it has {} generations, more than --generations {}",
                       path_.string(), now(), settings_.stop.generations);
    }
    journalled_ = now();
    if (now() > 0) log.info("resuming with {} generations done", now());
  }

  const std::vector<pbtn::Slot>& slots() const { return slots_; }

  Leg next_leg() {
    const std::uint64_t goal = progress_.next_goal(leg_length_);
    const double rhat = progress_.verdict().rhat;
    const std::string note = rhat > 0 ? fmt::format("R-hat {:.3f}", rhat) : "";
    log_.progress({"generations", now(), settings_.stop.generations, note});
    leg_began_ = Clock::now();
    return {now(), stop_requested_ ? now() : goal};
  }

  void collect(std::vector<Report> reports) {
    store::Checkpoint all{reports[0].reached.generation};
    for (Report& report : reports) {
      std::ranges::move(report.reached.slots, std::back_inserter(all.slots));
      std::ranges::move(report.reached.records, std::back_inserter(all.records));
      stop_requested_ = stop_requested_ || report.stop_requested;
    }
    constexpr double leg_seconds = 0.2;
    const double pace = static_cast<double>(all.generation - now()) / seconds_since(leg_began_);
    leg_length_ = std::clamp<std::uint64_t>(pace * leg_seconds, 1, 4 * leg_length_);
    take(std::move(all));
    // A crash costs a fiftieth of a long run, whose journal then grows only with its logarithm.
    if (stop_requested_ || seconds_since(last_entry_) > seconds_since(began_) / 50) {
      write_journal();
    }
  }

  void finish(const pbtn::Model& model) {
    write_journal();
    const pbtn::Posterior& posterior = progress_.conclude(model, slots_);
    run_.save(!progress_.is_finished(), library_versions(),
              [&](const store::Group& root) { store::write_posterior(root, posterior, slots_); });
    if (!progress_.is_finished()) {
      throw Stopped(fmt::format("stopped with {} generations saved in {}; continue with --resume",
                                now(), path_.string()));
    }
    log_convergence(log_, posterior);
    if (!posterior.diagnostics.converged) {
      log_.info("that is the limit; --resume with more --generations goes on");
      constexpr double far_apart = 1.1;
      if (posterior.diagnostics.rhat > far_apart && settings_.population.temperatures == 1) {
        log_.info("a new run with --temperatures 16 lets chains cross between explanations");
      }
    }
    log_.info("wrote {} samples in {} to {}", posterior.draws.records.size(),
              data::counted(posterior.clusters.size(), "cluster"), path_.string());
  }

 private:
  std::uint64_t now() const { return progress_.now(); }

  void take(store::Checkpoint checkpoint) {
    if (checkpoint.generation <= now()) return;
    slots_ = std::move(checkpoint.slots);
    progress_.reach(checkpoint.generation, std::move(checkpoint.records));
  }

  void write_journal() {
    if (journalled_ == now()) return;
    store::Checkpoint entry{now(), slots_};
    std::ranges::copy_if(
        progress_.draws().records, std::back_inserter(entry.records),
        [&](const pbtn::Record& record) { return record.generation > journalled_; });
    run_.add_record(to_bytes(entry));
    journalled_ = now();
    last_entry_ = Clock::now();
  }

  Log& log_;
  const pbtn::Settings& settings_;
  std::filesystem::path path_;
  store::Run run_;
  pbtn::Progress progress_;
  std::vector<pbtn::Slot> slots_;
  bool stop_requested_ = false;
  std::uint64_t journalled_ = 0, leg_length_ = 1;
  Clock::time_point began_ = Clock::now(), last_entry_ = began_, leg_began_ = began_;
};

void log_population(const Context& context, const pbtn::PopulationOptions& options) {
  log_placement(context, ode::simd_target());
  context.log.info("{} sets of {} of {}, at {}", options.sets,
                   data::counted(options.subpopulations, "subpopulation"),
                   data::counted(options.chains, "chain"),
                   data::counted(options.temperatures, "temperature"));
  const std::size_t ranks = context.world.size(), threads = context.placement.threads;
  const bool idle_ranks = ranks > options.slots();
  const std::size_t cores = idle_ranks ? ranks : threads;
  if (cores <= options.slots()) return;
  context.log.write(
      idle_ranks ? Log::Level::warning : Log::Level::info,
      fmt::format("idle, with no chain to run: {} of {} {}; more --temperatures would use them",
                  cores - options.slots(), cores, idle_ranks ? "ranks" : "threads"));
}

}  // namespace

void run_pbtn(const Context& context, const PbtnOptions& options) {
  const PbtnInputs inputs = context.world.share(
      [&] { return read_pbtn_inputs(context.log, options.data, options.prior, options.settings); });
  sample_pbtn(context, inputs, options);
}

void sample_pbtn(const Context& context, const PbtnInputs& inputs, const PbtnOptions& options) {
  const cluster::Communicator& world = context.world;
  const pbtn::Settings& settings = options.settings;
  const pbtn::Model model(inputs.problem, settings.model, inputs.prior);
  std::unique_ptr<Coordinator> root;
  if (world.is_root()) root = std::make_unique<Coordinator>(context.log, options, inputs);
  log_population(context, settings.population);

  RankGroups groups(world, settings.population);
  pbtn::Population population(model, settings.population, pbtn::likelihood_maker(model, settings),
                              groups, world.share([&] { return root->slots(); }));
  const pbtn::Thinning thinning(settings.population, model.layout());
  for (;;) {
    const auto [from, until] = world.share([&] { return root->next_leg(); });
    if (from == until) break;
    std::vector<pbtn::Record> records = pbtn::evolve(population, from, until, thinning);
    std::vector<Report> reports = world.gather(
        Report{{until, population.save(), std::move(records)}, cluster::stop_requested()});
    if (root) root->collect(std::move(reports));
  }
  const std::vector<std::size_t> emigrants = world.gather(groups.emigrants());
  if (!root) return;
  if (world.size() > 1) {
    context.log.info("{} migrants crossed between ranks",
                     std::reduce(emigrants.begin(), emigrants.end()));
  }
  root->finish(model);
}

}  // namespace sigweave::workflows
