#include "ode/grid/packing.hpp"

#include <algorithm>
#include <numeric>

#include "ode/grid/parameters.hpp"

namespace sigweave::ode {
namespace {

class Packer {
 public:
  Packer(Packing& packing, std::span<const Model> models, std::size_t seats_a_pack)
      : packing_(packing),
        models_(models),
        table_(models),
        width_(seats_a_pack),
        nodes_(models.front().nodes.size()),
        seat_of_(models.size() * nodes_) {}

  void seat_nodes() {
    std::vector<Packing::Seat>& seats = packing_.seats;
    seats.reserve(seat_of_.size());
    std::vector<std::size_t> order(nodes_);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return degree({0, i}); });
    for (const std::size_t i : order) {
      for (std::size_t m = 0; m < models_.size(); ++m) {
        seat_of_[m * nodes_ + i] = seats.size();
        seats.push_back({m, i});
      }
    }
    for (std::size_t first = 0; first < seats.size(); first += width_) {
      const std::size_t most = degree(seats[std::min(first + width_, seats.size()) - 1]);
      packing_.first_edge.push_back(packing_.first_edge.back() + most);
      packing_.first_weight.push_back(packing_.first_weight.back() + (std::size_t{1} << most));
    }
  }

  void place_parameters() {
    const std::size_t packs = packing_.packs();
    const std::size_t first_n = 2 * packs;
    const std::size_t first_k = first_n + packing_.edges();
    const std::size_t first_weight = first_k + packing_.edges();
    packing_.table_size = table_.size();
    const std::size_t first_fade = first_weight + packing_.first_weight.back();
    packing_.fades = table_.has_fades();
    packing_.places.assign((first_fade + (packing_.fades ? packing_.edges() : 0)) * width_,
                           table_.size());
    for (std::size_t s = 0; s < packing_.seats.size(); ++s) {
      const Packing::Seat seat = packing_.seats[s];
      const std::size_t pack = s / width_;
      const auto put = [&, offset = s % width_](std::size_t vector, std::size_t place) {
        packing_.places[vector * width_ + offset] = place + seat.model;
      };
      put(pack, table_.tau(seat.node));
      put(packs + pack, table_.initial(seat.node));
      for (std::size_t j = 0; j < degree(seat); ++j) {
        put(first_n + packing_.first_edge[pack] + j, table_.n(seat.node, j));
        put(first_k + packing_.first_edge[pack] + j, table_.k(seat.node, j));
        if (packing_.fades)
          put(first_fade + packing_.first_edge[pack] + j, table_.fade(seat.node, j));
      }
      // An idle edge has the same weights on as off.
      const std::size_t own_bits = (std::size_t{1} << degree(seat)) - 1;
      for (std::size_t c = 0; c < std::size_t{1} << packing_.degree(pack); ++c) {
        put(first_weight + packing_.first_weight[pack] + c, table_.weight(seat.node, c & own_bits));
      }
    }
  }

  void connect() {
    const std::size_t first_input = packing_.packs() * width_;
    packing_.sources.resize(packing_.edges() * width_);
    for (std::size_t m = 0; m < models_.size(); ++m) {
      for_each_edge(m, [&](std::size_t edge_seat, std::size_t source) {
        packing_.sources[edge_seat] =
            source < nodes_ ? seat_of_[m * nodes_ + source] : first_input + source - nodes_;
        if (source < nodes_) packing_.links.push_back({edge_seat, packing_.sources[edge_seat]});
      });
    }
  }

  void aim_effects() {
    for (std::size_t m = 0; m < models_.size(); ++m) {
      for (std::size_t e = 0; e < models_[m].effects.size(); ++e) {
        const Effect& effect = models_[m].effects[e];
        const auto act_on = [&](std::size_t seat) {
          packing_.actions.push_back({effect.drug, table_.strength(e) + m, effect.form, seat});
          if (!effect.curve.is_straight())
            packing_.actions.back().curve = {table_.affinity(e) + m, table_.slope(e) + m};
        };
        if (effect.form != InhibitorForm::activity) {
          act_on(seat_of_[m * nodes_ + effect.target]);
          continue;
        }
        for_each_edge(m, [&](std::size_t edge_seat, std::size_t source) {
          if (source == effect.target) act_on(edge_seat);
        });
      }
    }
  }

 private:
  std::size_t degree(Packing::Seat seat) const {
    return models_[seat.model].nodes[seat.node].regulators.size();
  }

  /// Calls visit(edge seat, source).
  template <class Visit>
  void for_each_edge(std::size_t model, Visit visit) const {
    for (std::size_t i = 0; i < nodes_; ++i) {
      const std::size_t seat = seat_of_[model * nodes_ + i];
      std::size_t edge = packing_.first_edge[seat / width_];
      for (const Regulator& regulator : models_[model].nodes[i].regulators)
        visit(edge++ * width_ + seat % width_, regulator.source);
    }
  }

  Packing& packing_;
  std::span<const Model> models_;
  ParameterTable table_;
  std::size_t width_;
  std::size_t nodes_;
  std::vector<std::size_t> seat_of_;
};

}  // namespace

Packing::Packing(std::span<const Model> models, std::size_t seats_a_pack) {
  Packer packer(*this, models, seats_a_pack);
  packer.seat_nodes();
  packer.place_parameters();
  packer.connect();
  packer.aim_effects();
}

}  // namespace sigweave::ode
