#include "workflows/readout_notes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/statistics.hpp"
#include "data/panel.hpp"
#include "data/text.hpp"
#include "data/treatments.hpp"

namespace sigweave::workflows {

std::vector<std::string> readout_notes(const data::Dataset& data, const seldom::Frame& frame) {
  const bool log = frame.scale == seldom::ScaleChoice::log;
  std::vector<std::string> notes{
      fmt::format("scale: {} (--scale sets another)", name_in(seldom::scale_names, frame.scale))};
  std::vector<std::string> linear, backgrounds;
  for (std::size_t s = 0; s < frame.signals(); ++s) {
    const seldom::Scale& scale = frame.scales[s];
    if (log && !scale.log && !frame.is_unread(s)) linear.push_back(data.signals[s]);
    if (scale.background > 0)
      backgrounds.push_back(fmt::format("{} {:.3g}", data.signals[s], scale.background));
  }
  if (!linear.empty())
    notes.push_back("constant or often negative, so not logged: " + data::listed(linear));
  if (!backgrounds.empty())
    notes.push_back("backgrounds added before the logarithm: " + data::listed(backgrounds));
  if (frame.scale == seldom::ScaleChoice::maximum) return notes;
  if (const auto control = seldom::defined_control(data))
    notes.push_back(fmt::format("fold changes: the control is {} by definition", *control));
  if (!frame.loadings.empty()) {
    notes.push_back(fmt::format("loading errors of {:.2g}{} a sample are taken out before training",
                                std::sqrt(variance(frame.loadings)), log ? " log2" : ""));
  }
  if (std::ranges::count_if(data.times(), [](double time) { return time > 0; }) == 1)
    notes.emplace_back(
        "one time after the treatment: it is fitted as a steady state, and other times are "
        "guesses");
  return notes;
}

std::vector<std::string> outlier_names(const data::Dataset& data, const seldom::Frame& frame) {
  const std::vector<bool> repeated = data.repeated_baselines();
  std::vector<std::string> names;
  if (data.is_panel()) {
    for (std::size_t l = 0; const data::Dataset& line : data::split_lines(data)) {
      for (const std::string& name : outlier_names(line, frame.lines[l++]))
        names.push_back(name + " in " + line.cell_line);
    }
  }
  for (const auto [e, i, signal] : frame.outliers) {
    const data::Sample& sample = data.experiments[e].samples[i];
    if (sample.time == 0 && repeated[e]) continue;
    names.push_back(fmt::format(
        "{} = {} at time {} under {}", data.signals[signal], sample.values[signal], sample.time,
        data::condition_name(data.treatments, data.experiments[e].doses, data)));
  }
  return names;
}

}  // namespace sigweave::workflows
