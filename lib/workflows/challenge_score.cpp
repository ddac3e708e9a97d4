#include "workflows/challenge_score.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.hpp"
#include "data/network_io.hpp"
#include "data/reshape.hpp"
#include "data/table.hpp"
#include "data/text.hpp"
#include "evaluate/comparison.hpp"
#include "evaluate/hpn_dream.hpp"
#include "evaluate/network_score.hpp"
#include "workflows/challenge_files.hpp"

namespace sigweave::workflows {
namespace {

namespace fs = std::filesystem;
namespace rules = evaluate::hpn_dream;

// The terms of one mean: contexts, antibodies, or pairs of inhibitor and antibody.
struct Terms {
  std::vector<double> entry;
  std::vector<double> plain_mean;

  void add(double score, double baseline = missing) {
    entry.push_back(score);
    plain_mean.push_back(baseline);
  }
};

class Scorer {
 public:
  Scorer(const fs::path& entry, const fs::path& challenge, char separator)
      : entry_(entry), challenge_(challenge), table_(separator) {
    table_.row("challenge", "case", "measure", "entry", "plain_mean", "terms");
  }

  std::string run(Log& log) {
    score_lines("1A", "auroc", &Scorer::cell_line_networks);
    in_silico_network();
    score_lines("2A", "rmse", &Scorer::cell_line_prediction);
    report("2B", "insilico", "rmse", in_silico_predictions());
    for (const auto& [reason, cases] : unscored_) {
      log.warn("Not scored, {}: {}", reason, data::listed(cases, 20));
    }
    if (!has_score_) throw InputError("nothing could be scored");
    return table_.text();
  }

 private:
  struct Pair {
    fs::path entry;
    fs::path answer;
  };

  std::optional<Pair> find(const std::string& what, const std::string& entry_name,
                           const std::string& answer_name) {
    const auto entry = entry_.find(entry_name);
    const auto answer = challenge_.find(answer_name);
    if (entry && answer) return Pair{*entry, *answer};
    unscored_[answer ? "as the entry has no file" : "as the answer is absent"].push_back(what);
    return std::nullopt;
  }

  std::optional<data::Dataset> training(const std::string& name) const {
    for (const char* prefix : {"MD_", "MD-"}) {
      if (const auto file = challenge_.find(prefix + name + ".csv"))
        return challenge::read_log2(*file);
    }
    return std::nullopt;
  }

  void report(const char* part, const std::string& name, const char* measure, const Terms& terms) {
    if (terms.entry.empty()) return;
    const auto digits = [](double value) {
      return is_missing(value) ? "" : fmt::format("{:.6f}", value);
    };
    table_.row(part, name, measure, digits(mean(terms.entry)), digits(mean(terms.plain_mean)),
               static_cast<double>(terms.entry.size()));
    has_score_ = true;
  }

  void score_lines(const char* part, const char* measure,
                   Terms (Scorer::*score)(const std::string&, const data::Dataset&)) {
    Terms all;
    for (const std::string line : rules::cell_lines) {
      const auto data = training(line + "_main");
      if (!data) unscored_["as the training file is absent"].push_back(part + (" " + line));
      const Terms terms = data ? (this->*score)(line, *data) : Terms{};
      report(part, line, measure, terms);
      for (std::size_t i = 0; i < terms.entry.size(); ++i)
        all.add(terms.entry[i], terms.plain_mean[i]);
    }
    report(part, "all", measure, all);
  }

  Terms cell_line_networks(const std::string& line, const data::Dataset& data) {
    Terms terms;
    for (const std::string ligand : rules::ligands) {
      if (!rules::is_scored_context(line, ligand)) continue;
      const auto files = find(fmt::format("1A {} {}", line, ligand),
                              challenge::network_name(line, ligand) + ".eda",
                              fmt::format("TrueVec_{}_{}.csv", line, ligand));
      if (!files) continue;
      data::Network network = data::read_network(files->entry);
      for (data::Edge& edge : network.edges) {
        edge.source = challenge::usual_name(edge.source);
        edge.target = challenge::usual_name(edge.target);
      }
      terms.add(rules::descendant_auroc(
          network, data.signals, challenge::read_descendants(files->answer, data.signals.size())));
    }
    return terms;
  }

  void in_silico_network() {
    const auto files = find("1B", challenge::in_silico_network_name + ".eda", "TrueGraph.csv");
    if (!files) return;
    const std::vector<std::string> nodes = rules::in_silico_antibodies();
    const evaluate::Ranking ranking =
        evaluate::score_network(data::read_network(files->entry),
                                data::read_network(files->answer, nodes), {.nodes = nodes});
    report("1B", "insilico", "auroc", {{ranking.auroc}});
    report("1B", "insilico", "aupr", {{ranking.aupr}});
  }

  void add_errors(Terms& terms, const std::string& what, const fs::path& entry,
                  const data::Dataset& answer, const data::Dataset& data, const auto& is_scored) {
    const Matrix measured = evaluate::readings(answer);
    const auto errors =
        rules::complete_errors(evaluate::matching(challenge::read_log2(entry), answer), measured);
    const auto plain = rules::complete_errors(evaluate::plain_mean(data, answer), measured);
    for (std::size_t s = 0; s < errors.size(); ++s) {
      if (!is_scored(answer.signals[s])) continue;
      if (is_missing(errors[s])) {
        unscored_["as a prediction is missing or not positive"].push_back(what + " " +
                                                                          answer.signals[s]);
      } else {
        terms.add(errors[s], plain[s]);
      }
    }
  }

  Terms cell_line_prediction(const std::string& line, const data::Dataset& data) {
    Terms terms;
    const std::string what = "2A " + line;
    if (const auto files = find(what, challenge::prediction_name(line), line + "_main_Test.csv")) {
      const data::Dataset answer = data::with_replicates_averaged(
          challenge::read_test_readings(files->answer, data.signals));
      add_errors(terms, what, files->entry, answer, data, [&](const std::string& antibody) {
        return data::index_of(data.signals, antibody) && rules::is_scored_antibody(line, antibody);
      });
    }
    return terms;
  }

  Terms in_silico_predictions() {
    Terms terms;
    const data::Dataset data = training("insilico").value_or(data::Dataset{});
    for (const std::string& inhibited : rules::in_silico_antibodies()) {
      if (!rules::is_scored_inhibitor(inhibited)) continue;
      const std::string name = challenge::in_silico_prediction_name(inhibited);
      const auto files = find("2B " + inhibited, name, "GS" + name);
      if (!files) continue;
      data::Dataset answer = challenge::read_log2(files->answer);
      for (data::Experiment& experiment : answer.experiments) {
        std::erase_if(experiment.samples, [](const data::Sample& sample) {
          return !std::ranges::contains(rules::in_silico_times, sample.time);
        });
      }
      add_errors(
          terms, "2B " + inhibited, files->entry, answer, data,
          [&](const std::string& antibody) { return rules::is_scored_pair(inhibited, antibody); });
    }
    return terms;
  }

  challenge::Folder entry_;
  challenge::Folder challenge_;
  data::TableWriter table_;
  bool has_score_ = false;
  std::map<std::string, std::vector<std::string>> unscored_;
};

}  // namespace

std::string score_challenge(Log& log, const fs::path& entry, const fs::path& challenge,
                            char separator) {
  return Scorer(entry, challenge, separator).run(log);
}

}  // namespace sigweave::workflows
