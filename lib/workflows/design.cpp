#include "workflows/design.hpp"

#include "data/table.hpp"

namespace sigweave::workflows {

void write_design(const Context& context, const DesignOptions& options) {
  options.out.check();
  DesignInput input = options.design;
  input.facts = options.data.options.facts;
  DataInput source = options.data;
  source.options.facts.shared = true;  // with the design, which checks them
  const data::Design design = load_design(context.log, input, look_at_data(source).dataset);
  options.out.write(data::format_design(design, data::separator_for(options.out.path)));
}

}  // namespace sigweave::workflows
