// What a long run promises, through the real program: the same bytes however it is spread, stopped
// or killed, and no lost work.

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <csignal>
#include <sstream>
#include <thread>

#include "base/random.hpp"
#include "store/journal.hpp"
#include "store/result.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::testing;
namespace fs = std::filesystem;

namespace {

/// A cascade EGF -> A -> B -> C, with an inhibitor of each of A and B.
std::string cascade(double gain = 1) {
  std::string text = "TR:EGF,TR:Ai,TR:Bi,DA:ALL,DV:A,DV:B,DV:C\n";
  for (const auto& [egf, ai, bi] : {std::tuple(0, 0, 0), {1, 0, 0}, {1, 1, 0}, {1, 0, 1}}) {
    for (const int time : {0, 2, 5, 10}) {
      const double rise = 1 - std::exp(-time / 3.0);
      const double a = gain * egf * (1 - ai) * rise, b = a * (1 - bi) * rise, c = b * rise;
      text += fmt::format("{},{},{},{},{},{},{}\n", egf, ai, bi, time, a + 0.1, b + 0.1, c + 0.1);
    }
  }
  return text;
}

struct Method {
  std::string name;
  std::string length_option;
  /// Takes about a tenth of a second.
  int short_length;
  /// In bytes: room for a journal with some of that run, not all.
  std::uintmax_t small_disk;
  Words options;

  /// The arguments of a run `times` as long as that.
  Words run(const std::string& out, double times = 1) const {
    return Words{name, "data.csv",    "--out",
                 out,  length_option, fmt::format("{:.0f}", short_length * times)} +
           options;
  }
};

const std::vector<Method> methods{
    {"seldom", "--members", 12, 9000},
    {"pbtn", "--generations", 40, 30000, {"--rhat", "1", "--warm-up", "10"}}};
const Method& seldom = methods.front();

struct Folder : Scratch {
  Folder() { write("data.csv", cascade()); }

  bool same(const std::string& a, const std::string& b) const { return read(a) == read(b); }
  bool is_partial(const std::string& name) const {
    return store::open_result(*this / name).header.partial;
  }

  void check_refused(const Words& arguments, const std::string& message, int ranks = 0) const {
    const Outcome outcome = run(arguments, ranks);
    INFO(outcome);
    CHECK(outcome.status == 2);
    CHECK(outcome.mentions(message) == 1);
  }

  /// Returns once a running job's journal holds some work.
  void await_work(const Process& job, const std::string& name) const {
    job.await("binding:");
    const fs::path journal = store::journal_path(*this / name);
    for (const auto start = file_size(journal); file_size(journal) == start;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  }
};

}  // namespace

TEST_CASE_METHOD(Folder, "ranks, threads and extension do not change a result's bytes") {
  const Method method = GENERATE(from_range(methods));
  CAPTURE(method.name);
  succeed(method.run("one.h5") + Words{"--threads", "1"});
  succeed(method.run("threads.h5") + Words{"--threads", "2"});
  CHECK(succeed(method.run("ranks.h5"), 3).mentions("3 ranks on 1 host") == 1);
  succeed(method.run("extended.h5", 0.5));
  succeed(method.run("extended.h5") + Words{"--resume"}, 2);
  CHECK(same("one.h5", "threads.h5"));
  CHECK(same("one.h5", "ranks.h5"));
  CHECK(same("one.h5", "extended.h5"));
  succeed(method.run("other.h5") + Words{"--seed", "2"});
  CHECK(!same("one.h5", "other.h5"));
}

TEST_CASE_METHOD(Folder, "resume needs nothing but the result, whatever its settings") {
  write("edges.sif",
        "EGF\t1\tmid way\nmid way\t1\tA\nA\t1\tand1\nEGF\t1\tand1\nand1\t1\tB\nB\t-1\tC\n");
  const auto [method, options] = GENERATE(table<Method, Words>(
      {{methods[0],
        {"--seed", "7", "--prior", "edges.sif", "--max-in-degree", "2", "--no-reduce",
         "--inhibitor-form", "rate", "--inhibitor-strength", "0.7", "--pre-incubation", "1.5",
         "--recipe", "prices.edge=5", "--dose", "L=EGF"}},
       {methods[0], {"--network", "edges.sif", "--scale", "log"}},
       {methods[0], {"--protocol", "paper", "--evaluations", "50"}},
       {methods[1],
        {"--seed", "7", "--prior", "edges.sif", "--threshold", "B=0.3", "--misreading", "0.1",
         "--no-self-edges", "--score", "median"}}}));
  CAPTURE(options);
  succeed(method.run("whole.h5", 0.75) + options);
  succeed(method.run("run.h5", 0.5) + options);
  fs::remove(*this / "data.csv");
  fs::remove(*this / "edges.sif");
  succeed({"resume", "run.h5", method.length_option, std::to_string(method.short_length * 3 / 4)},
          2);
  CHECK(same("whole.h5", "run.h5"));
  check_refused({"resume", "run.h5", methods[method.name == "seldom" ? 1 : 0].length_option, "50"},
                "is for results of");
}

TEST_CASE_METHOD(Folder, "a run killed at any moment resumes to the same bytes") {
  using Clock = std::chrono::steady_clock;
  const Method method = GENERATE(from_range(methods));
  const Words run = method.run("run.h5") + Words{"--resume", "--threads", "1"};
  succeed(method.run("half.h5", 0.5));
  auto start = Clock::now();
  succeed(run);
  auto duration = Clock::now() - start;
  fs::rename(path() / "run.h5", path() / "whole.h5");

  Random random(5);
  for (int kills = 0; kills < 50;) {
    const bool extends = kills % 3 == 2;
    if (extends) fs::copy_file(path() / "half.h5", path() / "run.h5");
    const auto delay = duration * random.uniform(0, extends ? 0.6 : 1);
    CAPTURE(method.name, kills, delay.count());
    Process job(testing::sigweave(run), path());
    std::this_thread::sleep_for(delay);
    job.signal(SIGKILL);
    if (job.wait().status == 128 + SIGKILL) {
      ++kills;
    } else {
      duration = duration * 9 / 10;  // it had ended: the machine is quicker than it was
    }
    if (exists(path() / "run.h5")) REQUIRE_NOTHROW(store::open_result(path() / "run.h5"));
    succeed(run);
    REQUIRE(same("run.h5", "whole.h5"));
    fs::remove(path() / "run.h5");
  }
  CHECK(std::distance(fs::directory_iterator(path()), {}) == 3);  // no journal or draft is left
}

TEST_CASE_METHOD(Folder, "a signal saves a partial result, which can be read and finished") {
  const Method method = GENERATE(from_range(methods));
  const auto [signal, ranks] = GENERATE(table<int, int>({{SIGTERM, 0}, {SIGINT, 0}, {SIGUSR1, 2}}));
  CAPTURE(method.name, signal);
  succeed(method.run("run.h5"));
  Process job(testing::sigweave(method.run("run.h5", 5000) + Words{"--resume"}, ranks), path());
  await_work(job, "run.h5");
  check_refused(method.run("run.h5") + Words{"--overwrite"}, "another run is writing");
  job.signal(signal);
  const Outcome stopped = job.wait();
  INFO(stopped);
  REQUIRE(stopped.status == 75);
  CHECK(stopped.mentions("--resume") == 1);
  CHECK(stopped.out.empty());
  CHECK(is_partial("run.h5"));
  CHECK(!exists(path() / "run.h5.journal"));
  CHECK(succeed({"network", "run.h5"}).mentions("partial") == 1);
  const std::string_view lead_in = "stopped with ";
  const double saved = std::stod(stopped.err.substr(stopped.err.find(lead_in) + lead_in.size()));
  CHECK(saved > method.short_length);
  const double longer = saved / method.short_length + 1;
  succeed(method.run("run.h5", longer) + Words{"--resume"});
  succeed(method.run("whole.h5", longer));
  CHECK(same("run.h5", "whole.h5"));
}

TEST_CASE_METHOD(Folder, "a full disk ends the run with one message and keeps the finished work") {
  const Method method = GENERATE(from_range(methods));
  succeed(method.run("whole.h5"));
  // A limit on file size stands in for the disk: one met by the journal, one by the result.
  const auto limit = GENERATE(true, false) ? method.small_disk : file_size(path() / "whole.h5") - 1;
  const Words limited{"prlimit", fmt::format("--fsize={}", limit)};
  const Outcome outcome = Process(limited + testing::sigweave(method.run("run.h5")), path()).wait();
  INFO(outcome);
  CHECK(outcome.status == 1);
  CHECK(outcome.mentions("cannot write") == 1);
  CHECK(!exists(path() / "run.h5"));
  check_refused({"network", "run.h5"}, "needs --resume");
  CHECK(succeed(method.run("run.h5") + Words{"--resume"}).mentions("resuming") == 1);
  CHECK(same("run.h5", "whole.h5"));
}

TEST_CASE_METHOD(Folder, "a run refuses to lose or to mix work") {
  const Method method = GENERATE(from_range(methods));
  const Words run = method.run("run.h5");
  succeed(run);
  const std::string before = read("run.h5");
  check_refused(run, "--overwrite", 3);
  check_refused(run + Words{"--resume", "--seed", "9"}, "seed is '9', not '1'");
  check_refused(method.run("no/run.h5"), "cannot write no/run.h5");
  check_refused(method.run("data.csv") + Words{"--overwrite"}, "which this command reads");
  write("data.csv", cascade(0.5));
  check_refused(run + Words{"--resume"}, "in the data, A at time 2");
  write("data.csv", cascade() + "1,0,0,20,high,1,1\n");
  check_refused(run + Words{"--overwrite"}, "high", 3);
  CHECK(read("run.h5") == before);
  CHECK(!exists(path() / "run.h5.journal"));
}

TEST_CASE_METHOD(Folder, "an extension that a command does not write is refused before any work") {
  check_refused({"compare", "a.h5", "b.h5", "--out", "x.html"}, "no .html file");
  check_refused(seldom.run("run.tsv"), ".h5, .hdf5");
  check_refused({"report", "a.h5", "--out", "x.pdf"}, "no .pdf file");
  check_refused({"predict", "a.h5", "--bands", "x.xlsx"}, "no .xlsx file");
  for (const char* command : {"predict", "compare"})
    check_refused({command, "a.h5", "--effects", "x.xlsx"}, "no .xlsx file");
  for (const std::string name : {"a.CSV", "a.txt", "dose-0.5", "plain"}) {
    succeed({"design", "data.csv", "--condition", "Ai", "--out", name});
  }
}

TEST_CASE_METHOD(Folder, "merged parts equal one run, and only parts of one run merge") {
  for (const std::string part : {"0", "1", "2"}) {
    succeed(seldom.run(part + ".h5", 1.0 / 3) + Words{"--part", part});
  }
  succeed(seldom.run("whole.h5"));
  succeed({"merge", "2.h5", "0.h5", "1.h5", "--out", "merged.h5"});
  CHECK(same("merged.h5", "whole.h5"));

  succeed({"merge", "0.h5", "2.h5", "--out", "gap.h5"});
  succeed(seldom.run("gap.h5") + Words{"--resume"});
  CHECK(same("gap.h5", "whole.h5"));

  succeed(seldom.run("seed.h5", 1.0 / 3) + Words{"--part", "1", "--seed", "2"});
  check_refused({"merge", "0.h5", "seed.h5", "--out", "bad.h5"}, "seed is '2', not '1'");
  check_refused({"merge", "whole.h5", "1.h5", "--out", "bad.h5"}, "member 4 would be there twice");
  check_refused(seldom.run("whole.h5", 0.5) + Words{"--resume"}, "holds members other than");
  CHECK(!exists(path() / "bad.h5"));
}

TEST_CASE_METHOD(Folder, "a config is read as people write it, and the command line wins") {
  succeed({"seldom", "data.csv", "--out", "typed.h5", "--members", "2", "--seed", "4",
           "--max-in-degree", "2", "--no-reduce", "--target", "Ai=C", "--target", "Bi=A,B"});
  write("my.ini",
        "\xEF\xBB\xBF; the cascade\r\n[Experiment]\r\nData = \"data.csv\"\r\n\r\n"
        "target = Ai=B  # overruled\r\nTarget: Bi=A,B\r\n  Max_In_Degree=2\r\nreduce = No\r\n"
        "members = 7\r\nseed = 3\r\njson\r\n[seldom]\r\n--members 2\r\n[inspect]\r\nthreads = 1");
  succeed({"seldom", "--config", "my.ini", "--out", "read.h5", "--seed=4", "--target", "Ai=C"});
  CHECK(same("read.h5", "typed.h5"));
  CHECK(succeed({"inspect", "--config", "my.ini"}).out.starts_with("{"));
}

TEST_CASE_METHOD(Folder, "another command's key is passed over aloud, and a near miss is refused") {
  const auto run = [&](const Words& words, const std::string& text) {
    write("my.ini", text);
    return words + Words{"--config", "my.ini", "--overwrite"};
  };
  const Words train{"seldom", "data.csv", "--out", "run.h5"};
  check_refused(run(train, "member = 3"),
                "did you mean 'members'? If not, put it under [export] or [predict]");
  check_refused(run(train, "parts = 3"), "did you mean 'part'?");
  check_refused(run({"screen", "run.h5", "--lower", "C"}, "candidates = A"),
                "did you mean 'candidate'?");
  const std::string shared = "members = 2\nmember = 1\ngenerations = 9\n[screen]\nlower = C";
  CHECK(succeed(run(train, shared)).mentions("no such option: member, generations\n") == 1);
  CHECK(succeed(run({"predict", "run.h5"}, "members = 2")).mentions("no such option: members") ==
        1);
}

TEST_CASE_METHOD(Folder, "typed conditions replace all of a config's, with or without doses") {
  write("my.ini", "condition = Ai=0.5\ncondition = Bi\ntarget = =X=A");
  const Words design{"design", "data.csv", "--condition", "=X=0.5", "--times", "1"};
  CHECK(succeed(design + Words{"--config", "my.ini"}).out ==
        succeed(design + Words{"--target", "=X=A"}).out);
}

TEST_CASE_METHOD(Folder, "a slip in an option or a config is named, with the nearest known word") {
  const auto with_config = [&](const std::string& text) {
    write("my.ini", text);
    return Words{"seldom", "data.csv", "--out", "run.h5", "--config", "my.ini"};
  };
  check_refused(with_config("\nmembres = 3"),
                "line 2: unknown key 'membres': did you mean 'members'?", 3);
  check_refused(with_config("[seldon]"), "did you mean [seldom]?");
  check_refused(with_config("seed = 1\nseed = 2"), "given twice");
  check_refused(with_config("pre-incubation = 1,5"), "'1,5' is not a number");
  check_refused(with_config("cell-line"), "needs a value");
  check_refused(with_config("") + Words{"--member", "3"}, "did you mean --members?");
  check_refused(with_config("") + Words{"--members", "-3"}, "'-3' is not a whole number");
  check_refused(with_config("") + Words{"--members", "2000000"}, "over the limit of 1000000");
  check_refused(with_config("") + Words{"--protocol", "slow"}, "not one of fast, paper");
  check_refused({"seldom", "data.csv"}, "missing --out");
  check_refused({"seldum"}, "did you mean 'seldom'?", 2);
}

TEST_CASE_METHOD(Folder, "every command has help with an example, and one-rank commands run once") {
  std::istringstream listing(succeed({"--help"}).out);
  int commands = 0;
  for (std::string line; std::getline(listing, line);) {
    if (!line.starts_with("  ") || line[2] == ' ') continue;
    const std::string name = line.substr(2, line.find(' ', 2) - 2);
    const std::string help = succeed({name, "--help"}).out;
    CHECK(help.find("sigweave " + name, help.find("Example:")) != std::string::npos);
    ++commands;
  }
  const std::filesystem::directory_iterator sources(SIGWEAVE_SOURCE_DIR "/apps/sigweave/commands");
  CHECK(commands == std::ranges::distance(sources));
  CHECK(succeed({"--version"}).out == fmt::format("sigweave {}\n", version()));
  CHECK(succeed({"inspect", "data.csv"}, 2).out == succeed({"inspect", "data.csv"}).out);
}

TEST_CASE_METHOD(Folder, "every command of a task farm is done") {
  const auto design = [](const std::string& out) {
    return testing::sigweave({"design", "data.csv", "--condition", "Ai", "--out", out});
  };
  const Words by_rank{"sh", "-c", R"(exec "$@"$OMPI_COMM_WORLD_RANK$PMI_RANK)", "sh"};
  for (const Words& farm : {under_mpirun(1, design("a0") + Words{":", "-n", "1"} + design("a1")),
                            under_mpirun(2, by_rank + design("b"))}) {
    CHECK(Process(farm, path()).wait().status == 0);
  }
  for (const std::string name : {"a1", "b0", "b1"}) CHECK(same("a0", name));
}
