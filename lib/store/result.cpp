#include "store/result.hpp"

#include <ranges>

#include "base/error.hpp"
#include "store/dataset.hpp"
#include "store/result_draft.hpp"

namespace sigweave::store {
namespace {

const std::string format_name = "sigweave";

void write_named_values(const Group& group, const std::vector<NamedValue>& entries) {
  std::vector<std::string> names, values;
  for (const auto& [name, value] : entries) {
    names.push_back(name);
    values.push_back(value);
  }
  group.append("name", names);
  group.append("value", values);
}

std::vector<NamedValue> read_named_values(const Group& group) {
  const auto names = group.read<std::string>("name");
  const auto values = group.read<std::string>("value", 0, names.size());
  std::vector<NamedValue> entries(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) entries[i] = {names[i], values[i]};
  return entries;
}

void known_edge_columns(const auto& column) {
  column("known_edges/source", &data::Edge::source);
  column("known_edges/target", &data::Edge::target);
  column("known_edges/sign", &data::Edge::sign);
  column("known_edges/score", &data::Edge::score);
  column("known_edges/gate", &data::Edge::gate);
}

void write_edge_table(const Group& root, const std::vector<data::Edge>& edges) {
  if (edges.empty()) return;
  known_edge_columns([&](const char* name, auto field) {
    root.append(name, edges | std::views::transform(field) | std::ranges::to<std::vector>());
  });
}

std::vector<data::Edge> read_edge_table(const Group& root) {
  if (!root.has("known_edges")) return {};
  std::vector<data::Edge> edges(root.shape("known_edges/source").front());
  known_edge_columns([&]<class T>(const char* name, T data::Edge::* field) {
    std::vector<T> column = root.read<T>(name, 0, edges.size());
    for (std::size_t e = 0; e < edges.size(); ++e) edges[e].*field = std::move(column[e]);
  });
  return edges;
}

}  // namespace

ResultDraft::ResultDraft(const std::filesystem::path& path, const Identity& identity)
    : draft_(path), root_(Group::create_file(draft_.file().path(), path)) {
  root().set("format", format_name);
  root().set("format_version", format_version);
  root().set("program_version", identity.program_version);
  root().set("method", identity.method);
  write_named_values(root().create("settings"), identity.settings);
  write_edge_table(root(), identity.known_edges);
  write_dataset(root().create("data"), identity.data);
}

void ResultDraft::publish(bool partial, std::vector<NamedValue> versions) {
  root().set("partial", int{partial});
  std::erase_if(versions, [](const NamedValue& entry) { return entry.name == "HDF5"; });
  versions.push_back({"HDF5", hdf5_version()});
  write_named_values(root().create("versions"), versions);
  root().flush();
  root_.reset();
  draft_.publish();
}

Result open_result(const std::filesystem::path& path) {
  if (!exists(path) && exists(journal_path(path))) {
    throw InputError(
        "{} is not written yet: its run is still going, or was killed and needs --resume",
        path.string());
  }
  const Group root = Group::open_file(path);
  if (!root.has_attribute("format") || !root.has_attribute("program_version") ||
      root.get<std::string>("format") != format_name) {
    throw InputError("{} is an HDF5 file, but not a sigweave result", path.string());
  }
  if (const int found = root.get<int>("format_version"); found > format_version) {
    throw InputError("{} has format version {}, and this sigweave reads up to {}: use a newer one",
                     path.string(), found, format_version);
  }
  return {{.identity = {.method = root.get<std::string>("method"),
                        .data = read_dataset(root.open("data")),
                        .settings = read_named_values(root.open("settings")),
                        .known_edges = read_edge_table(root),
                        .program_version = root.get<std::string>("program_version")},
           .partial = root.get<int>("partial") != 0,
           .versions = read_named_values(root.open("versions"))},
          root};
}

std::filesystem::path journal_path(const std::filesystem::path& result) {
  return resolved(result) += ".journal";
}

}  // namespace sigweave::store
