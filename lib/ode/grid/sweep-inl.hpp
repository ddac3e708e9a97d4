// The grid's sweeps over all steps, forward and back, and the memory that they run on. Highway
// includes this file once for each instruction set.
#if defined(SIGWEAVE_ODE_SWEEP_INL_HPP) == defined(HWY_TARGET_TOGGLE)
#ifdef SIGWEAVE_ODE_SWEEP_INL_HPP
#undef SIGWEAVE_ODE_SWEEP_INL_HPP
#else
#define SIGWEAVE_ODE_SWEEP_INL_HPP
#endif

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "ode/grid/grid.hpp"
#include "ode/grid/step-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {

/// A sweep back needs every step's values.
enum class Tape { none, whole };

class Sweep {
 public:
  /// The arguments are those of `make_grid_loss`.
  Sweep(std::span<const Model> models, std::span<const std::size_t> first_columns, const Grid& grid,
        const LaneTable& initial, Tape tape)
      : grid_(grid),
        packing_(models, seats_a_pack),
        chunks_(split(tape)),
        stride_(chunks_.front().stride),
        terms_(packing_),
        drugs_(packing_, grid.doses, grid.experiments, stride_),
        ring_(tape == Tape::whole ? ~std::size_t{0} : 3) {
    columns_.reserve(packing_.seats.size());
    for (const auto [model, node] : packing_.seats) columns_.push_back(first_columns[model] + node);
    const std::size_t layers = tape == Tape::whole ? grid.log_inputs.rows() + 1 : ring_ + 1;
    const std::size_t input_packs = (grid.log_inputs.columns() + seats_a_pack - 1) / seats_a_pack;
    log_layer_ = coupled() ? layer() + input_packs * stride_ : 0;
    tape_.share_out({{&initial_, chunks_.size() * layer()},
                     {&rules_, grid.intervals.size() * packing_.packs() * Rule::size},
                     {&gap_, layers * layer()},
                     {&b_, layers * layer()},
                     {&log_levels_, layers * log_layer_},
                     {&hills_, layers * edge_layer()}});
    pull_arena_.share_out({{&pulls_.gap, layer()},
                           {&pulls_.b, layer()},
                           {&pulls_.older_b, layer()},
                           {&pulls_.log_level, layer()},
                           {&pulls_.log_source, edge_layer()}});
    for (const Chunk& chunk : chunks_) pack_row(initial, 0, chunk, initial_of(chunk));
    locate_sources();
    if (packing_.fades) ages_ = ages_of(grid);
  }

  const Packing& packing() const { return packing_; }
  const std::vector<Chunk>& chunks() const { return chunks_; }
  /// The vectors in an array over the packs and a chunk's groups.
  std::size_t layer() const { return packing_.packs() * stride_; }

  /// Copies a chunk's part of one row of `table` into such an array.
  void pack_row(const LaneTable& table, std::size_t row, const Chunk& chunk, Floats packed) const {
    for (std::size_t s = 0; s < columns_.size(); ++s) {
      spread(table(row, columns_[s]), chunk, packed.lanes + chunk.lane_of(s));
    }
  }
  void unpack_row(Floats packed, const Chunk& chunk, LaneTable& table, std::size_t row) const {
    for (std::size_t s = 0; s < columns_.size(); ++s) {
      float* to = table(row, columns_[s]) + chunk.first_experiment();
      for (std::size_t g = 0; g < chunk.groups; ++g)
        store_seat(load_seat(packed.from(g).lanes + chunk.lane_of(s)), to + g * group_size);
    }
  }

  /// `parameters` must last until the sweeps are done.
  void assign(std::span<const float> parameters) {
    parameters_ = parameters;
    terms_.assign(parameters);
  }

  /// Calls after(index of the step, its interval, whether it is the last of that, the step).
  template <class After>
  HWY_INLINE void forward(const Chunk& chunk, After after) {
    start(chunk);
    std::size_t index = 0;
    for (std::size_t row = 0; row < grid_.intervals.size(); ++row) {
      const std::size_t steps = grid_.intervals[row].steps;
      for (std::size_t k = 0; k < steps; ++k, ++index) {
        const Step step = step_at(chunk, index, row, k);
        if (coupled()) {
          for (std::size_t i = 0; i < grid_.log_inputs.columns(); ++i) {
            spread(grid_.log_inputs(index, i), chunk,
                   step.log_levels.from(layer()).lanes + chunk.lane_of(i));
          }
          step.predict();
        }
        step.forward(terms_, drugs_);
        after(index, row, k + 1 == steps, step);
      }
    }
  }

  /// Follows `forward`. Before each interval, compare(interval, its last step, pulls) adds the
  /// loss's derivatives by that step's results. The drugs' derivatives go to `gradient`.
  template <class Compare>
  HWY_INLINE void backward(const Chunk& chunk, std::span<float> gradient, Compare compare) {
    pull_arena_.fill(0);
    std::size_t index = grid_.log_inputs.rows();
    for (std::size_t row = grid_.intervals.size(); row-- > 0;) {
      const std::size_t steps = grid_.intervals[row].steps;
      for (std::size_t k = steps; k-- > 0;) {
        const Step step = step_at(chunk, --index, row, k);
        if (k + 1 == steps) compare(row, step, pulls_);
        step.backward(terms_, drugs_, pulls_);
        if (!coupled()) continue;
        return_to_sources(chunk.groups);
        step.predict_backward(drugs_, pulls_);
      }
    }
    finish(chunk);
    drugs_.collect(parameters_, chunk, gradient);
  }

  /// Adds the other parameters' derivatives, after every chunk's `backward`.
  void collect(std::span<float> gradient) { terms_.collect(gradient); }

 private:
  /// Whether some node regulates a node.
  bool coupled() const { return !packing_.links.empty(); }
  std::size_t edge_layer() const { return packing_.edges() * stride_; }
  Floats initial_of(const Chunk& chunk) const {
    return initial_.from(chunk.first_group / stride_ * layer());
  }
  bool slows_nodes() const {
    return std::ranges::contains(packing_.actions, InhibitorForm::rate, &Packing::Action::form);
  }

  /// The more groups share a pack's terms the better, unless that makes the tape huge. They also
  /// share its `Rule`, so a drug that slows a node allows only one.
  std::vector<Chunk> split(Tape tape) const {
    constexpr std::size_t tape_bytes = 24 << 20;
    const std::size_t bytes_a_group = (tape == Tape::whole ? grid_.log_inputs.rows() : 1) *
                                      (3 * packing_.packs() + packing_.edges()) * sizeof(V);
    const std::size_t most =
        slows_nodes() ? 1 : std::clamp<std::size_t>(tape_bytes / bytes_a_group, 2, 12);
    const std::size_t groups = (grid_.experiments + group_size - 1) / group_size;
    const std::size_t count = (groups + most - 1) / most;
    const std::size_t stride = (groups + count - 1) / count;
    std::vector<Chunk> chunks;
    for (std::size_t first = 0; first < groups; first += stride)
      chunks.push_back({first, std::min(stride, groups - first), stride});
    return chunks;
  }

  /// Coupled nodes read the tape, to which the inputs are copied. Others read the grid's inputs.
  void locate_sources() {
    const Chunk& chunk = chunks_.front();
    const std::size_t first_input = packing_.packs() * seats_a_pack;
    offsets_.reserve(packing_.sources.size());
    for (const std::size_t source : packing_.sources) {
      offsets_.push_back(coupled() ? chunk.lane_of(source)
                                   : (std::max(source, first_input) - first_input) *
                                         grid_.log_inputs.stride());
    }
    returns_.reserve(packing_.links.size());
    for (const auto [edge_seat, source_seat] : packing_.links)
      returns_.emplace_back(chunk.lane_of(edge_seat), chunk.lane_of(source_seat));
  }

  /// From a table's adjacent experiments to one seat of each group.
  static HWY_INLINE void spread(const float* experiments, const Chunk chunk, float* seat) {
    for (std::size_t g = 0; g < chunk.groups; ++g) {
      store_seat(load_seat(experiments + (chunk.first_group + g) * group_size), seat + g * lanes);
    }
  }

  HWY_INLINE void return_to_sources(std::size_t groups) const {
    const float* from_edges = pulls_.log_source.lanes;
    float* to_nodes = pulls_.log_level.lanes;
    for (const auto& link : returns_) {
      const auto [from, to] = link;
      for (std::size_t g = 0; g < groups * lanes; g += lanes) {
        store_seat(load_seat(to_nodes + to + g) + load_seat(from_edges + from + g),
                   to_nodes + to + g);
      }
    }
  }

  void start(const Chunk& chunk) {
    drugs_.apply(parameters_, chunk);
    const std::size_t packs = packing_.packs();
    const bool new_rules = chunk.first_group == 0 || stride_ == 1;
    const Floats given = initial_of(chunk);
    for (std::size_t p = 0; p < packs; ++p) {
      const V rate = drugs_.rate[p * stride_] / terms_.tau[p];
      for (std::size_t row = 0; new_rules && row < grid_.intervals.size(); ++row) {
        Rule::write(rate * splat(grid_.intervals[row].step),
                    rules_.from((row * packs + p) * Rule::size));
      }
      for (std::size_t at = p * stride_; at < (p + 1) * stride_; ++at) {
        gap_.set(at, hn::IfThenElse(hn::IsNaN(given[at]), terms_.initial[p], given[at]));
        b_.set(at, splat(0.F));
      }
    }
  }

  /// Sums over the groups what the drugs needed apart.
  void finish(const Chunk& chunk) {
    const Floats given = initial_of(chunk);
    for (std::size_t g = 0; g < chunk.groups; ++g) {
      for (std::size_t p = 0, at = g; p < packing_.packs(); ++p, at += stride_) {
        terms_.by_initial.add(p, hn::IfThenElseZero(hn::IsNaN(given[at]), pulls_.gap[at]));
        terms_.by_log_rate.add(p, drugs_.by_log_rate[at]);
      }
      for (std::size_t e = 0; e < packing_.edges(); ++e)
        terms_.by_log_ratio.add(e, drugs_.by_log_weakening[e * stride_ + g]);
    }
  }

  /// The k-th step of an interval. A jump in B, at a step of length zero, is no trend.
  HWY_INLINE Step step_at(const Chunk& chunk, std::size_t index, std::size_t row,
                          std::size_t k) const {
    const float last_step = row > 0 ? grid_.intervals[row - 1].step : 0;
    const std::size_t now = index & ring_, next = (index + 1) & ring_;
    const Floats log_levels = log_levels_.from(now * log_layer_);
    return {.packs = packing_.packs(),
            .edges = packing_.edges(),
            .groups = chunk.groups,
            .stride = stride_,
            .first_edge = packing_.first_edge.data(),
            .first_weight = packing_.first_weight.data(),
            .log_sources = coupled() || packing_.edges() == 0
                               ? log_levels.lanes
                               : grid_.log_inputs(index, 0) + chunk.first_experiment(),
            .offsets = offsets_.data(),
            .group_stride = coupled() ? lanes : group_size,
            .rules = rules_.from(row * packing_.packs() * Rule::size),
            .gap = gap_.from(now * layer()),
            .b = b_.from(now * layer()),
            .new_gap = gap_.from(next * layer()),
            .new_b = b_.from(next * layer()),
            .older_b = b_.from((index > 0 ? (index - 1) & ring_ : 0) * layer()),
            .log_levels = log_levels,
            .hills = hills_.from(now * edge_layer()),
            .stretch = k > 0           ? 1
                       : last_step > 0 ? grid_.intervals[row].step / last_step
                                       : 0,
            .age = ages_.empty() ? 0 : ages_[index]};
  }

  const Grid& grid_;
  Packing packing_;
  std::vector<Chunk> chunks_;
  std::size_t stride_;
  Terms terms_;
  Drugs drugs_;
  /// Masks a step's index to its layer of the tape.
  std::size_t ring_;
  std::size_t log_layer_ = 0;
  std::span<const float> parameters_;
  /// A seat: its column in tables of readings and states.
  std::vector<std::size_t> columns_;
  /// A step, if any edge fades.
  std::vector<float> ages_;
  std::vector<std::uint32_t> offsets_;
  /// A link: from its lane of `Pulls::log_source` to its lane of `Pulls::log_level`.
  std::vector<std::pair<std::uint32_t, std::uint32_t>> returns_;
  Arena tape_, pull_arena_;
  Floats initial_, rules_, gap_, b_, log_levels_, hills_;
  Pulls pulls_;
};

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
