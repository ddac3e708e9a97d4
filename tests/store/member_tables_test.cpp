#include "store/member_tables.hpp"

#include "base/error.hpp"
#include "support/catch.hpp"
#include "support/program.hpp"

using namespace sigweave;
using namespace sigweave::store;

TEST_CASE("any stretch of members reads back, and tables that disagree are refused") {
  std::vector<seldom::Member> members;
  MemberTables tables;
  for (std::size_t m = 0; m < 5; ++m) {
    seldom::Member member{.index = 2 * m, .model = {std::vector<ode::Node>(2)}, .rmse = 0.5 * m};
    for (std::size_t j = 0; j < m; ++j) {
      ode::add_regulator(member.model.nodes[j % 2], {j, 1.5 + j, 0.25});
      member.gains.push_back(1.0 + j);
    }
    member.model.effects.assign(m % 3, {m, 1, ode::InhibitorForm::rate, 0.75});
    tables.add(members.emplace_back(member));
  }
  const testing::Scratch scratch;
  const Group group = Group::create_file(scratch / "members.h5", "members.h5");
  tables.append_to(group);

  tables.clear();
  tables.add(MemberIndex(group), 3, 2);
  tables.add(MemberIndex(group), 0, 2);
  CHECK(tables.members() == std::vector{members[3], members[4], members[0], members[1]});

  group.append("nodes/in_degree", std::vector<std::size_t>{3});  // shifts the next members' rows
  tables.append_to(group);
  CHECK_THROWS_AS(tables.add(MemberIndex(group), 5, 4), InputError);
}

TEST_CASE("a panel's members come back with their lines, through bytes and through a file") {
  std::vector<seldom::Member> members;
  MemberTables tables;
  for (std::size_t m = 0; m < 3; ++m) {
    seldom::Member member{.index = 5 + m, .model = {std::vector<ode::Node>(2)}, .bag = 1};
    for (std::size_t j = 0; j < m; ++j) ode::add_regulator(member.model.nodes[1], {j});
    member.gains.assign(m, 1);
    member.model.effects.resize(2 - m);
    std::vector lines(4, member);
    for (double value = 100.0 * m; seldom::Member& line : lines) {
      line.rmse = line.unreduced_rmse = ++value;
      line.aic = ++value;
      for (double& gain : line.gains) gain = ++value;
      for (ode::Effect& effect : line.model.effects)
        effect = {.strength = ++value, .curve = {++value, ++value}};
      for (auto& [edges, weights, tau, initial] : line.model.nodes) {
        for (ode::Regulator& edge : edges) edge = {edge.source, ++value, ++value, ++value};
        for (double& weight : weights) weight = ++value;
        tau = ++value;
        initial = ++value;
      }
    }
    member.lines = lines;
    CHECK(tables.add(MemberTables::packed(members.emplace_back(member))) == member.index);
  }
  CHECK(tables.members() == members);

  const testing::Scratch scratch;
  const Group group = Group::create_file(scratch / "members.h5", "members.h5");
  tables.append_to(group);
  CHECK(group.shape("lines/edges/n") == Shape{3, 4});
  MemberTables read;
  read.add(MemberIndex(group, 4), 1, 2);
  CHECK(read.members() == std::vector{members[1], members[2]});
  CHECK_THROWS_AS(MemberTables().add(MemberIndex(group, 5), 0, 1), InputError);
}

TEST_CASE("stored names are read in the form that new input has") {
  const testing::Scratch scratch;
  const Group group = Group::create_file(scratch / "names.h5", "names.h5");
  group.append("names", std::vector<std::string>{"se\u0301rum"});
  CHECK(group.read<std::string>("names") == std::vector<std::string>{"s\u00E9rum"});
}
