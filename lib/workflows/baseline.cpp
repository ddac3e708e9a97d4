#include "workflows/baseline.hpp"

#include "data/network_io.hpp"
#include "workflows/network_output.hpp"

namespace sigweave::workflows {

void write_baseline(const Context& context, BaselineOptions options) {
  options.out.check();
  data::network_format(options.out.path);  // refuses an unknown one before the work
  options.data.options.allow_near_matches = true;
  const data::Dataset dataset = load_data(context.log, options.data);
  write_network(context.log, options.out, information::baseline_network(dataset, options.method));
}

}  // namespace sigweave::workflows
