#include "report/sections/fit.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/statistics.hpp"
#include "report/figures/proteins.hpp"
#include "report/figures/readings.hpp"
#include "report/wording.hpp"

namespace sigweave::report {

Verdict grade_fit(const seldom::Fits& fits) { return grade(fits.adequacy(), 0.8, 0.5); }

Judgement judge_fit(const seldom::Fits& fits, const RunFacts& run) {
  const Verdict verdict = grade_fit(fits);
  return {
      verdict,
      "Does the model fit the data?",
      fmt::format("Its prediction explains {} of a typical signal's variance, and its network "
                  "alone {}; given the noise, a perfect model would explain about {}.",
                  percent(median(fits.prediction.explained)),
                  percent(median(fits.mechanism.explained)), percent(median(fits.attainable))),
      verdict == Verdict::poor ? "the network explains little of the data"
                               : "the network leaves part of the data unexplained",
      {"Check that the drugs' targets, the doses and the scale were read as you meant, and leave "
       "out signals that are only noise. This shows how the data were read:",
       run.command("inspect")}};
}

Picture fit_picture(const seldom::Fits& fits, std::span<const std::string> names,
                    const std::vector<std::size_t>& order) {
  RowChart chart{.series = {{"not noise, but unexplained", Style::line(colour::rule, 10)},
                            {"explained", Style::line(colour::blue, 10)},
                            {"by the network alone", Style::dots(colour::orange, 7)}}};
  for (const std::size_t s : order) {
    chart.rows.push_back(names[s]);
    chart.series[0].values.push_back(100 * fits.attainable[s]);
    chart.series[1].values.push_back(100 * fits.prediction.explained[s]);
    chart.series[2].values.push_back(100 * fits.mechanism.explained[s]);
  }
  chart.series[0].ends = chart.series[1].ends = Numbers(order.size(), 0);
  Picture picture;
  picture.legend(chart.keys());
  add_rows(picture, chart, {.high = 100, .label = "share of the variance (%)"});
  return picture;
}

void add_fit(MethodPart& part, const seldom::Ensemble& ensemble, const seldom::Fits& fits,
             const RunFacts& run) {
  const data::Dataset& data = ensemble.data;
  part.trust.insert(part.trust.begin(), judge_fit(fits, run));
  Section& section = part.sections.emplace_back("Fit");
  section.figure(
      "fit",
      fit_picture(fits, data.signals, by_protein(highest_first(fits.prediction.explained), data)),
      "How much of each signal the model explains. Edges into a signal that the network "
      "explains poorly are the least reliable.");
  add_outliers(section, {data, ensemble.frame.outliers},
               "These readings lie far from their replicates, or from all else that was seen, and "
               "the run did not fit them. The signals' plots mark them.");
}

std::string describe_fit(const seldom::Fits& fits, std::size_t signal) {
  if (is_missing(fits.prediction.explained[signal])) return "It is constant, or was never read.";
  return fmt::format("The model explains {} of its variance, and the network alone {}.",
                     percent(fits.prediction.explained[signal]),
                     percent(fits.mechanism.explained[signal]));
}

}  // namespace sigweave::report
