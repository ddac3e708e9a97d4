#include "data/network_parts.hpp"
#include "data/headings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace sigweave::data {

std::size_t NetworkBuilder::add(const std::string& node) {
  const auto [entry, fresh] = places_.try_emplace(node, places_.size());
  if (fresh) network_.nodes.push_back(node);
  return entry->second;
}

void NetworkBuilder::add(Edge edge) {
  constexpr std::size_t max_edges = 5'000'000;
  if (network_.edges.size() == max_edges) {
    throw InputError("the network is over the limit of {} edges", max_edges);
  }
  const std::size_t source = add(edge.source);
  const std::size_t target = add(edge.target);
  leaving_.resize(places_.size());
  leaving_[source].push_back({{target, edge.sign, edge.gate}, network_.edges.size()});
  network_.edges.push_back(std::move(edge));
}

void NetworkBuilder::sign_repeats(std::vector<std::pair<Kind, std::size_t>>& listed) {
  std::vector<std::pair<Kind, std::size_t>> settled = listed;
  for (auto& [kind, place] : settled) {
    auto& [target, sign, gate] = kind;
    if (sign != 0) continue;
    for (const int known : {1, -1}) {
      if (std::ranges::binary_search(listed, Kind{target, known, gate}, {},
                                     &std::pair<Kind, std::size_t>::first)) {
        network_.edges[place].sign = sign = known;
      }
    }
  }
  std::ranges::sort(settled);
  listed = std::move(settled);
}

Network NetworkBuilder::take() && {
  std::vector<Edge>& edges = network_.edges;
  for (std::vector<std::pair<Kind, std::size_t>>& listed : leaving_) {
    std::ranges::sort(listed);
    sign_repeats(listed);
    // From the back, each repeat gives a higher score to the one before it, and is blanked.
    for (std::size_t i = listed.size(); i-- > 1;) {
      if (listed[i].first != listed[i - 1].first) continue;
      Edge repeat = std::exchange(edges[listed[i].second], {});
      Edge& earlier = edges[listed[i - 1].second];
      if (repeat.score > earlier.score) earlier = std::move(repeat);
    }
  }
  std::erase_if(edges, [](const Edge& edge) { return edge.source.empty(); });
  return std::move(network_);
}

Table lines_of(std::string_view bytes, const std::string& source) {
  const std::string text = composed(plain_text(bytes, source));
  Table table{.source = source};
  std::size_t number = 1;
  for (std::size_t start = 0; start < text.size(); ++number) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    const std::string line = text.substr(start, end - start);
    if (!trim(line).empty()) table.rows.push_back({number, {line}});
    start = end + 1;
  }
  if (std::ranges::all_of(table.rows, [](const Row& row) { return is_comment(row.cells[0]); })) {
    throw InputError("{}: the file is empty", source);
  }
  return table;
}

bool is_gate(std::string_view name) {
  return name.size() > 3 && lower(name.substr(0, 3)) == "and" &&
         name.find_first_not_of("0123456789", 3) == std::string_view::npos;
}

std::optional<int> sign_named(std::string_view relation) {
  if (const auto number = parse_number(relation)) {
    return *number == 0 || std::abs(*number) == 1 ? std::optional(static_cast<int>(*number))
                                                  : std::nullopt;
  }
  if (relation == "+" || relation == "->" || relation == "-->" || relation == "-a>") return 1;
  if (relation == "-" || relation == "-|" || relation == "--|" || relation == "-a|" ||
      relation == "\u2212" || relation == "\u22121") {
    return -1;
  }
  const std::string word = simplified(relation);
  const auto starts = [&](std::initializer_list<std::string_view> stems) {
    return std::ranges::any_of(stems, [&](auto stem) { return word.starts_with(stem); });
  };
  if (starts({"activat", "stimulat", "upregulat", "positive", "increas", "induc", "promotes"}))
    return 1;
  if (starts({"inhibit", "repress", "downregulat", "negative", "decreas", "suppress", "inactivat",
              "deactivat"})) {
    return -1;
  }
  if (relation == "?" ||
      is_one_of(word,
                {"pp", "pd", "unknown", "binds", "binding", "formcomplex", "incomplexwith"}) ||
      starts(
          {"interact", "regulates", "regulation", "controls", "phosphorylat", "dephosphorylat"})) {
    return 0;
  }
  return std::nullopt;
}

Network signed_by_weights(Network network) {
  const bool any = std::ranges::any_of(network.edges, [](const Edge& e) { return e.score < 0; });
  for (Edge& edge : network.edges) {
    if (any && edge.sign == 0 && edge.score != 0) edge.sign = edge.score > 0 ? 1 : -1;
    edge.score = std::abs(edge.score);
  }
  return network;
}

void require_width(const Table& table, const Row& row, std::size_t width) {
  if (row.cells.size() == width) return;
  throw table.error(row, fmt::format("the row that starts with \"{:.40}\" has {}, not {}",
                                     row.cells[0], counted(row.cells.size(), "cell"), width));
}

}  // namespace sigweave::data
