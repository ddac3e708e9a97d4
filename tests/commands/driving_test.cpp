#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>

#include "data/table.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave::testing;
using nlohmann::json;
using sigweave::data::parse_table;

namespace {

const std::string kinase = SIGWEAVE_SOURCE_DIR "/examples/kinase/training.csv";

std::vector<json> messages_of(const Outcome& outcome) {
  std::vector<json> messages;
  std::istringstream lines(outcome.err);
  for (std::string line; std::getline(lines, line);) messages.push_back(json::parse(line));
  return messages;
}

}  // namespace

TEST_CASE("--describe gives each option's type") {
  const json seldom = json::parse(Scratch().succeed({"--describe"}).out)["commands"]["seldom"];
  CHECK(seldom["resumable"] == true);
  json types;
  for (const json& option : seldom["options"])
    types[option["name"].get<std::string>()] = option["type"];
  CHECK(types["members"] == "integer");
  CHECK(types["pre-incubation"] == "number");
  CHECK(types["prior"] == "path");
  CHECK(types["resume"] == "flag");
  CHECK(types["protocol"] == "choice");
  CHECK(types["target"] == "text");
}

TEST_CASE("--json-messages tells notes, warnings, progress and errors apart") {
  const Scratch s;
  s.write("prior.sif", "P1 1 P2\nAbsent 1 Gone\n");
  const auto messages = messages_of(s.succeed(
      {"--json-messages", "seldom", kinase, "--members=2", "--prior=prior.sif", "--out=run.h5"}));
  const auto count = [&](const char* kind) {
    return std::ranges::count_if(messages, [&](const json& m) { return m["kind"] == kind; });
  };
  CHECK(count("note") > 0);
  CHECK(count("warning") == 1);
  CHECK(count("progress") > 0);

  const Outcome slip = s.run({"--json-messages", "seldom", "--member=2"});
  CHECK(slip.status == 2);
  CHECK(messages_of(slip).at(0)["kind"] == "error");
}

TEST_CASE("readings lists each value once, under its stimuli and its drugs") {
  const Scratch s;
  s.write("data.csv", "TR:EGF,TR:MEKi,DA:ALL,DV:MEK,DV:ERK\n1,0,5,1.5,NA\n1,1,5,2.5,3.5\n");
  CHECK(s.succeed({"readings", "data.csv"}).out ==
        "EGF\tMEKi\ttime\tsignal\tvalue\tcondition\tstimuli\tdrugs\tcell_line\n"
        "1\t0\t5\tMEK\t1.5\tEGF\tEGF\tcontrol\t\n"
        "1\t1\t5\tMEK\t2.5\tEGF + MEKi\tEGF\tMEKi\t\n"
        "1\t1\t5\tERK\t3.5\tEGF + MEKi\tEGF\tMEKi\t\n");
}

TEST_CASE("a summary repeats what the run and network said") {
  const Scratch s;
  const Outcome run = s.succeed({"seldom", kinase, "--members=12", "--out=run.h5"});
  const Outcome called = s.succeed({"network", "run.h5", "--called"});
  const auto edges = parse_table(called.out, "network").rows.size();
  CHECK(called.err.starts_with(std::to_string(edges) + " of "));
  CHECK(s.succeed({"summary", "run.h5"}).out ==
        "SELDOM, 12 members\nsimulated: 8 signals, 12 experiments, 7 times\n" + called.err +
            run.err.substr(run.err.find("left-out experiments")));
}

TEST_CASE("an edge table has four digits in a pipe, and all of them in a file") {
  const Scratch s;
  s.succeed({"seldom", kinase, "--members=2", "--out=run.h5"});
  s.succeed({"network", "run.h5", "--out=edges.tsv"});
  CHECK(s.succeed({"network", "run.h5"}).out == s.read("edges.tsv"));  // redirected to a file

  const Words piped{"sh", "-c", "\"$0\" network run.h5 | cat", sigweave::testing::sigweave({})[0]};
  const auto printed = parse_table(Process(piped, s.path()).wait().out, "printed");
  const auto written = parse_table(s.read("edges.tsv"), "written");
  for (const char* name : {"score", "probability", "effect"}) {
    const std::size_t column = written.column(name);
    CHECK(written.rows.at(0).cells[column].size() > 12);
    CHECK(printed.rows.at(0).cells[column] ==
          fmt::format("{:.4g}", written.number(written.rows[0], column)));
  }
}
