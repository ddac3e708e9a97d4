#include "workflows/network_output.hpp"

#include <fmt/format.h>

#include <system_error>

#include "data/network_io.hpp"
#include "data/text.hpp"

namespace sigweave::workflows {
namespace {

template <class... Numbers>
void shorten(Numbers&... numbers) {
  ((numbers = data::parse_number(fmt::format("{:.4g}", numbers)).value_or(numbers)), ...);
}

void shorten_figures(data::Edge& edge) {
  shorten(edge.score, edge.frequency);
  if (auto& b = edge.belief)
    shorten(b->probability, b->evidence, b->effect, b->effect_lower, b->effect_upper);
}

}  // namespace

void write_network(Log& log, const Output& out, data::Network network) {
  const data::NetworkFormat format = data::network_format(out.path);
  if (const auto warning = data::lost_signs(network, format)) log.warn("{}", *warning);
  std::error_code closed;
  if (out.path.empty() && !std::filesystem::is_regular_file("/dev/stdout", closed)) {
    for (data::Edge& edge : network.edges) shorten_figures(edge);
  }
  out.write(data::format_network(network, format));
}

}  // namespace sigweave::workflows
