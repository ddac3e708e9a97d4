#include "workflows/baseline.hpp"

#include "data/network_io.hpp"
#include "workflows/network_output.hpp"

namespace sigweave::workflows {

void write_baseline(const Context& context, BaselineOptions options) {
  options.out.check();
  const data::NetworkFormat format = data::network_format(options.out.path);
  options.data.options.allow_near_matches = true;
  const data::Dataset dataset = load_data(context.log, options.data);
  const data::Network network = information::baseline_network(dataset, options.method);
  if (const auto warning = data::lost_signs(network, format)) context.log.warn("{}", *warning);
  write_network(options.out, network);
}

}  // namespace sigweave::workflows
