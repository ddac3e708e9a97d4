#include "data/prior.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "data/network_io.hpp"
#include "data/network_parts.hpp"
#include "data/paths.hpp"
#include "data/prior_names.hpp"
#include "data/treatments.hpp"

namespace sigweave::data {
namespace {

/// A node that one of the file's names stands for.
struct Meaning {
  std::size_t node = 0;
  bool is_protein = false;
};

class PriorReader {
 public:
  PriorReader(Network file, std::span<const std::string> nodes, const Dataset& data)
      : file_(std::move(file)),
        nodes_(nodes),
        data_(data),
        signal_sites_(data.signal_sites()),
        names_(file_.nodes, nodes),
        meanings_(file_.nodes.size()) {
    std::erase_if(file_.edges, [](const Edge& edge) { return edge.score == 0; });
    add_links();
    for (std::size_t node = 0; node < nodes.size(); ++node) add_node(node);
  }

  Prior read(const std::string& source) {
    std::vector<bool> is_measured;
    is_measured.reserve(meanings_.size());
    for (const auto& meanings : meanings_) is_measured.push_back(!meanings.empty());
    for (const std::string& node : nodes_) builder_.add(node);
    add_best_paths(is_measured, add_direct_edges());
    prior_.network = std::move(builder_).take();
    if (prior_.network.edges.empty()) {
      throw InputError(
          "{}: no edge or path joins two of the data's names; the prior has {}, and the data {}",
          source, listed(file_.nodes, 6), listed(nodes_, 6));
    }
    prior_.interactions = file_.edges.size();
    prior_.used = used_.size();
    list_ignored(std::move(is_measured));
    return std::move(prior_);
  }

 private:
  using Ends = std::pair<std::size_t, std::size_t>;

  void add_links() {
    for (const Edge& edge : file_.edges) highest_ = std::max(highest_, edge.score);
    std::unordered_map<std::string_view, std::size_t> places;
    for (const std::string& name : file_.nodes) places.emplace(name, places.size());
    for (const Edge& edge : file_.edges) {
      origins_.push_back(links_.size());
      links_.push_back(
          {places.at(edge.source), places.at(edge.target), edge.score / highest_, edge.sign});
    }
  }

  void add_node(std::size_t node) {
    const std::string& name = nodes_[node];
    const auto signal = index_of(data_.signals, name);
    sites_.push_back(signal ? signal_sites_[*signal] : site_of(name));
    std::vector<NameMatch> matches = names_.of(name, sites_.back());
    if (signal && matches.empty() && !sites_.back().is_phenotype) prior_.unnamed.push_back(name);
    const auto drug = std::ranges::find(data_.treatments, name, &Treatment::name);
    if (!signal && drug != data_.treatments.end() && drug->is_inhibitor())
      return add_drug(node, *drug, matches);
    for (const auto [n, is_protein] : matches) meanings_[n].push_back({node, is_protein});
  }

  /// A drug has a name of its own, whose links are those of the proteins that it blocks, negated.
  /// One with a target among the nodes acts through that instead.
  void add_drug(std::size_t node, const Treatment& drug, const std::vector<NameMatch>& own) {
    std::map<std::size_t, int> moves;  // by the file's name
    for (const NameMatch& match : own) {
      // Nothing regulates a drug: this is the protein that the drug's column is named after.
      if (std::ranges::contains(links_, match.name, &Link::target)) {
        moves[match.name] = -1;
      } else {
        meanings_[match.name].push_back({node});
      }
    }
    const bool is_aimed = !drug.targets.empty() || !drug.inhibiting_sites.empty();
    for (const std::string& target : is_aimed ? drug.targets : std::vector{short_name(drug)}) {
      if (index_of(nodes_, target) && target != drug.name) return;
      if (target == drug.name) continue;
      for (const NameMatch& match : names_.of(target, site_of(target))) moves[match.name] = -1;
    }
    for (const std::string& site : drug.inhibiting_sites) {
      const std::size_t signal = index_of(data_.signals, site).value();
      for (const NameMatch& match : names_.of(site, signal_sites_[signal]))
        moves[match.name] = match.is_protein ? -1 : 1;
    }
    for (std::size_t l = 0; l < file_.edges.size(); ++l) {
      const Link link = links_[l];
      if (!moves.contains(link.source) || moves.contains(link.target)) continue;
      origins_.push_back(l);
      links_.push_back({meanings_.size(), link.target, link.score, moves[link.source] * link.sign});
    }
    meanings_.push_back({{node}});
  }

  /// Calls add(source, target, sign) for the edges of a link. A protein's link to itself, or to
  /// another of its genes, does not join its sites to each other.
  template <class Add>
  void for_each_edge(const Link& link, Add add) const {
    const auto sign_of = [&](Meaning end) { return end.is_protein ? sites_[end.node].sign() : 1; };
    for (const Meaning source : meanings_[link.source]) {
      for (const Meaning target : meanings_[link.target]) {
        const bool is_loop = source.node == target.node;
        if (is_loop != (link.source == link.target)) continue;
        if (!is_loop && source.is_protein && target.is_protein &&
            same_protein(sites_[source.node], sites_[target.node]))
          continue;
        add(Ends(source.node, target.node), link.sign * sign_of(source) * sign_of(target));
      }
    }
  }

  /// Returns the nodes that they join.
  std::set<Ends> add_direct_edges() {
    std::set<Ends> joined;
    for (std::size_t l = 0; l < links_.size(); ++l) {
      for_each_edge(links_[l], [&](Ends ends, int sign) {
        Edge edge = file_.edges[origins_[l]];
        edge.score /= std::max(1.0, highest_);
        add_edge(ends, sign, std::move(edge));
        joined.insert(ends);
        used_.insert(origins_[l]);
      });
    }
    return joined;
  }

  /// A node may have several genes, and two nodes keep only the best path between any of theirs.
  void add_best_paths(const std::vector<bool>& is_measured, const std::set<Ends>& joined) {
    const std::vector<Path> paths = hidden_paths(links_, is_measured);
    std::map<Ends, std::pair<const Path*, int>> best;
    for (const Path& path : paths) {
      for_each_edge(path.ends, [&](Ends ends, int sign) {
        if (joined.contains(ends)) return;
        auto& [leader, leading_sign] = best[ends];
        if (leader == nullptr || path.ends.score > leader->ends.score) {
          leader = &path;
          leading_sign = sign;
        } else if (path.ends.score == leader->ends.score && sign != leading_sign) {
          leading_sign = 0;
        }
      });
    }
    for (const auto& [ends, signed_path] : best) {
      const auto [path, sign] = signed_path;
      add_edge(ends, sign, {.score = path->ends.score * std::min(1.0, highest_)});
      for (const std::size_t l : path->links) used_.insert(origins_[l]);
    }
    prior_.indirect = best.size();
  }

  void add_edge(Ends ends, int sign, Edge edge) {
    edge.source = nodes_[ends.first];
    edge.target = nodes_[ends.second];
    edge.sign = sign;
    builder_.add(std::move(edge));
  }

  void list_ignored(std::vector<bool> is_known) {
    for (const std::size_t l : used_)
      is_known[links_[l].source] = is_known[links_[l].target] = true;
    for (std::size_t n = 0; n < file_.nodes.size(); ++n) {
      if (!is_known[n]) prior_.ignored.push_back(file_.nodes[n]);
    }
  }

  Network file_;
  std::span<const std::string> nodes_;
  const Dataset& data_;
  std::vector<Site> signal_sites_;
  PriorNames names_;
  /// One a node.
  std::vector<Site> sites_;
  /// For each of the file's names, and then for each drug.
  std::vector<std::vector<Meaning>> meanings_;
  double highest_ = 0;
  /// The file's edges and then the drugs', with the place of each in the file.
  std::vector<Link> links_;
  std::vector<std::size_t> origins_;
  NetworkBuilder builder_;
  std::set<std::size_t> used_;
  Prior prior_;
};

}  // namespace

PriorFile::PriorFile(const std::filesystem::path& source)
    : path(source),
      network(source.empty() ? Network() : read_network(source, {}, BrokenGates::as_nodes)) {}

Prior read_prior(const PriorFile& file, std::span<const std::string> nodes, const Dataset& data) {
  return PriorReader(file.network, nodes, data).read(file.path.string());
}

}  // namespace sigweave::data
