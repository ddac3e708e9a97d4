// libFuzzer's entry point for every reader. The first byte picks the reader; the rest is the file.
#include <cstdint>
#include <cstdlib>
#include <string>

#include "base/error.hpp"
#include "data/design.hpp"
#include "data/file_kind.hpp"
#include "data/midas.hpp"
#include "data/network_io.hpp"

namespace {

using namespace sigweave;
using namespace sigweave::data;

const Dataset& training() {
  static const Dataset dataset =
      parse_midas("TR:x:CellLine,TR:EGF,TR:Ai,DA:ALL,DV:A,DV:B\n1,1,1,5,1,2\n", "training").dataset;
  return dataset;
}

void read_data(std::string_view text, ReadOptions options) {
  options.allow_near_matches = true;
  const Dataset dataset = parse_midas(text, "data", options).dataset;
  for (const Experiment& experiment : dataset.experiments) {
    if (experiment.doses.size() != dataset.treatments.size()) std::abort();
    if (experiment.samples.back().values.size() != dataset.signals.size()) std::abort();
  }
  format_midas(dataset);
}

void read_edges(std::string_view text, const std::string& name) {
  const Network network = parse_network(text, name, training().signals);
  for (const Edge& edge : network.edges) {
    if (!(edge.score >= 0) || !index_of(network.nodes, edge.target)) std::abort();
  }
  for (const char* file : {"x.tsv", "x.sif", "x.eda", "x.graphml", "x.dot"}) {
    format_network(network, network_format(file));
  }
  const std::string sif = format_network(network, NetworkFormat::sif);
  if (sif.contains(' ')) std::abort();
}

void read(char reader, std::string_view text) {
  switch (reader) {
    case 'm':
      return read_data(text, {});
    case 'b':
      return read_data(text, {.cell_line = "x", .batch_column = "batch"});
    case 'o':
      return read_data(text, {.facts = {.shared = true,
                                        .sheet = {.columns = {{"1", "treatment"},
                                                              {"x", "signal"},
                                                              {"y", "drug dose"},
                                                              {"z", "time"}},
                                                  .first_signal = "A",
                                                  .out_of_range = OutOfRange::limit,
                                                  .missing = {"-"}}}});
    case 'k':
      holds_measurements(text, "x.csv");
      return;
    case 'd': {
      const Design design = parse_design(text, "design", training());
      format_prediction(design, Matrix(design.rows.size(), design.signals.size()));
      return;
    }
    case 's':
      parse_schedules(text, "schedule", training());
      return;
    case 'c':
      design_of(std::vector{std::string(text)}, {}, training());
      return;
    case 'f':
      return read_edges(text, "x.sif");
    case 'e':
      return read_edges(text, "x.eda");
    case 't':
      return read_edges(text, "x.tsv");
    default:
      return;
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(bytes), size);
  try {
    if (!input.empty()) read(input[0], input.substr(1));
  } catch (const InputError&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
