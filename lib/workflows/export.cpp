#include "workflows/export.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "data/text.hpp"
#include "exports/formats.hpp"
#include "seldom/panel.hpp"
#include "store/seldom.hpp"
#include "workflows/folder.hpp"
#include "workflows/inputs.hpp"
#include "workflows/network.hpp"
#include "workflows/open_run.hpp"
#include "workflows/prediction_request.hpp"

namespace sigweave::workflows {
namespace {

ExportFormat format_for(const std::filesystem::path& path) {
  const std::string extension = data::extension_of(path);
  if (extension == ".xml" || extension == ".sbml") return ExportFormat::sbml;
  return extension.empty() ? ExportFormat::petab : ExportFormat::network;
}

seldom::Plan plan_for_sbml(Log& log, const ExportOptions& options,
                           const seldom::Ensemble& ensemble) {
  DesignInput input{.times = {0}, .facts = options.facts};
  if (!options.condition.empty()) input.conditions = {options.condition};
  data::Design design =
      load_design(log, input, seldom::known_conditions(ensemble), ensemble.frame.states);
  design.rows.resize(1);
  log.info("the model is set to the condition {}",
           data::condition_name(design.treatments, design.rows[0].doses, ensemble.data));
  return request_for(std::move(design)).plan;
}

}  // namespace

void write_export(const Context& context, const ExportOptions& options) {
  const ExportFormat format = options.format.value_or(format_for(options.out.path));
  if (format != ExportFormat::sbml && !options.condition.empty()) {
    throw InputError("--condition is for SBML, whose file ends in .xml");
  }
  if (format == ExportFormat::network) {
    if (options.member) throw InputError("--member is for SBML (.xml) or PEtab (a folder)");
    run_network(context, {.run = options.run, .cell_line = options.cell_line, .out = options.out});
    return;
  }
  const store::Result result = open_run(context.log, options.run);
  const bool is_line = result.header.identity.data.is_panel() || !options.cell_line.empty();
  seldom::Ensemble ensemble =
      is_line ? store::read_ensemble(result, options.cell_line) : store::read_roster(result);
  const seldom::Member& member =
      options.member ? ensemble.member(*options.member)
                     : *std::ranges::min_element(ensemble.members, {}, &seldom::Member::rmse);
  if (!is_line) store::read_models(result, ensemble, &member - ensemble.members.data(), 1);
  context.log.info("member {}, with a training RMSE of {:.4g}", member.index, member.rmse);
  if (format == ExportFormat::sbml) {
    options.out.write(
        exports::format_sbml({ensemble, member, plan_for_sbml(context.log, options, ensemble)}));
  } else {
    write_folder(options.out,
                 exports::format_petab({ensemble, member, seldom::plan_of(ensemble.data)}));
  }
}

}  // namespace sigweave::workflows
