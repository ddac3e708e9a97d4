#include "frame/data_options.hpp"

namespace sigweave::app {
namespace {

void declare_sheet(Options& options, data::SheetOptions& sheet) {
  using data::OutOfRange;
  options
      .each(
          "column", "NAME=ROLE",
          [&sheet](std::string_view text) {
            sheet.columns.push_back(data::parse_column_rule(text));
          },
          "what a table's column holds: signal, treatment, stimulus, inhibitor, dose, time, "
          "cell-line or ignore")
      .keyed();
  options.add("first-signal", "NAME", sheet.first_signal,
              "the column at which a wide table's signals start");
  options.choice<OutOfRange>("out-of-range", sheet.out_of_range,
                             {{"refuse", OutOfRange::refuse},
                              {"missing", OutOfRange::missing},
                              {"limit", OutOfRange::limit}},
                             "how to read an instrument's flags, such as 'OOR <' or '>5000'");
  options.add("missing", "TEXT", sheet.missing, "a text that stands for a missing value");
}

}  // namespace

void declare_data(Options& options, workflows::DataInput& input) {
  options.argument("DATA", input.path, "measurements, as MIDAS, or a wide or long table");
  declare_reading(options, input.options);
}

void declare_panel(Options& options, workflows::DataInput& input) {
  options.argument("MORE", input.more_paths, "with --panel, further data files").required(false);
  options.flag("panel", input.panel, "take all the cell lines together");
}

void declare_cell_line(Options& options, std::string& name, std::string_view otherwise) {
  options.add("cell-line", "NAME", name,
              otherwise.empty() ? "the line of a panel"
                                : fmt::format("the line of a panel (default: {})", otherwise));
}

void declare_reading(Options& options, data::ReadOptions& reading) {
  data::Exclusions& exclude = reading.exclude;
  options.add("cell-line", "NAME", reading.cell_line, "the one to use, if the file has several");
  options.add("signals", "TABLE", reading.signal_table,
              "each signal's protein, gene, site and effect, and whether it is a phenotype");
  declare_targets(options, reading.facts);
  options.add("stimulus", "NAME", reading.facts.stimuli,
              "a treatment that is a stimulus despite its final i");
  options.add("exclude-signal", "NAME", exclude.signals, "leave out a signal");
  options.add("exclude-treatment", "NAME", exclude.treatments,
              "leave out every row with this treatment");
  options.add("exclude-condition", "A,B", exclude.conditions,
              "leave out the experiment with just these treatments, or 'control'");
  options.add("exclude-time", "T", exclude.times, "leave out a time");
  options
      .add("exclude-rows", "ID=TEXT", exclude.rows,
           "leave out rows by an ID: column, such as blank wells")
      .keyed();
  options.flag("correct-loading", reading.correct_loading,
               "divide each sample by its median ratio to the other samples");
  options.add("correct-batch", "ID", reading.batch_column,
              "remove the effects of the batches that this ID: column names");
}

void declare_targets(Options& options, data::TreatmentFacts& facts) {
  options
      .each(
          "target", "DRUG=A,B",
          [&facts](std::string_view text) { facts.targets.push_back(data::parse_target(text)); },
          "the signals that an inhibitor acts on; DRUG=none if its target is not measured")
      .keyed();
  declare_sheet(options, facts.sheet);
}

void declare_conditions(Options& options, workflows::DesignInput& input) {
  options.add("condition", "A,B=DOSE", input.conditions,
              "treatments given together, or 'control' (default: those of the data)");
  options.each(
      "times", "T,FROM:STEP:TO",
      [&input](std::string_view text) {
        for (const double time : data::parse_times(text)) input.times.push_back(time);
      },
      "the times to predict (default: those of the data)");
}

}  // namespace sigweave::app
