#include "workflows/merge.hpp"

#include "base/error.hpp"
#include "store/seldom.hpp"
#include "workflows/ensemble_run.hpp"
#include "workflows/open_run.hpp"

namespace sigweave::workflows {

void run_merge(const Context& context, const MergeOptions& options) {
  options.out.check();
  const store::Result first = store::open_result(options.parts.front());
  const seldom::Ensemble outline = store::read_outline(first);
  EnsembleRun run(options.out, false, first.header.identity);
  bool partial = false;
  for (const std::filesystem::path& part : options.parts) {
    const store::Header header = open_run(context.log, part).header;
    if (const auto found = difference(first.header.identity, header.identity)) {
      throw InputError("cannot merge {} with {}: {}", part.string(), options.parts.front().string(),
                       *found);
    }
    if (const auto repeated = run.members().add_result(part)) {
      throw InputError(
          "cannot merge {}: member {} would be there twice; give each run its own "
          "--part and the same --members",
          part.string(), *repeated);
    }
    partial |= header.partial;
  }
  std::optional<Conclusion> conclusion;
  if (!partial) conclusion = conclude(context.world, outline, &run.members());
  run.save(context.log, outline.frame, conclusion, first.header.versions);
}

}  // namespace sigweave::workflows
