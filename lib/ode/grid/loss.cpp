#include "ode/grid/loss.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "ode/grid/parameters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ode/grid/loss.cpp"
#include <hwy/foreach_target.h>

#include "ode/grid/sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {
namespace {

class PackedLoss final : public GridLoss {
 public:
  PackedLoss(std::span<const Model> models, std::span<const std::size_t> first_columns,
             const Grid& grid, const Readings& readings)
      : sweep_(models, first_columns, grid, readings.initial, Tape::whole),
        rows_(grid.intervals.size()),
        layer_(sweep_.layer()) {
    const std::size_t cells = sweep_.chunks().size() * rows_ * layer_;
    arena_.share_out({{&values_, cells}, {&weights_, cells}, {&losses_, sweep_.packing().packs()}});
    for (const Chunk& chunk : sweep_.chunks()) {
      for (std::size_t row = 0; row < rows_; ++row) {
        sweep_.pack_row(readings.values, row, chunk, values_.from(first_cell(chunk, row)));
        sweep_.pack_row(readings.weights, row, chunk, weights_.from(first_cell(chunk, row)));
      }
    }
  }

  void evaluate(std::span<const float> parameters, std::span<double> losses,
                std::span<float> gradient) override {
    std::fill(losses.begin(), losses.end(), 0.0);
    std::fill(gradient.begin(), gradient.end(), 0.F);
    sweep_.assign(parameters);
    for (const Chunk& chunk : sweep_.chunks()) {
      sweep_.forward(chunk, [](std::size_t, std::size_t, bool, const Step&) HWY_ATTR {});
      sweep_.backward(chunk, gradient,
                      [&](std::size_t row, const Step& step, const Pulls& pulls)
                          HWY_ATTR { compare(first_cell(chunk, row), step, pulls); });
      const std::vector<Packing::Seat>& seats = sweep_.packing().seats;
      for (std::size_t s = 0; s < seats.size(); ++s)
        losses[seats[s].model] += sum_of_seat(losses_.lanes + s * group_size);
      std::fill_n(losses_.lanes, sweep_.packing().packs() * lanes, 0.F);
    }
    sweep_.collect(gradient);
  }

 private:
  std::size_t first_cell(const Chunk& chunk, std::size_t row) const {
    return (chunk.first_group / chunk.stride * rows_ + row) * layer_;
  }

  /// Adds one row of readings to the losses and to their derivatives.
  HWY_INLINE void compare(std::size_t first, const Step step, const Pulls pulls) const {
    const Floats values = values_.from(first), weights = weights_.from(first), losses = losses_;
    for (std::size_t p = 0; p < step.packs; ++p) {
      V loss = losses[p];
      for (std::size_t at = p * step.stride, end = at + step.groups; at < end; ++at) {
        const V miss = step.new_gap[at] + step.new_b[at] - values[at];
        const V pull = miss * weights[at];
        loss = hn::MulAdd(pull, miss, loss);
        pulls.gap.add(at, pull * splat(2.F));
        pulls.b.add(at, pull * splat(2.F));
      }
      losses.set(p, loss);
    }
  }

  Sweep sweep_;
  std::size_t rows_, layer_;
  Arena arena_;
  Floats values_, weights_, losses_;
};

}  // namespace

std::unique_ptr<GridLoss> packed_loss(std::span<const Model> models,
                                      std::span<const std::size_t> first_columns, const Grid& grid,
                                      const Readings& readings) {
  return std::make_unique<PackedLoss>(models, first_columns, grid, readings);
}

LaneTable packed_states(const Model& model, const Grid& grid, const LaneTable& initial, Keep keep) {
  const bool every = keep == Keep::every_step;
  LaneTable states(every ? grid.log_inputs.rows() : grid.intervals.size(), model.nodes.size(),
                   grid.experiments);
  const std::span<const Model> models(&model, 1);
  const std::vector<float> parameters = ParameterTable(models).values(models);
  Sweep sweep(models, std::array{std::size_t{0}}, grid, initial, Tape::none);
  Aligned<float> levels(sweep.layer() * lanes);
  sweep.assign(parameters);
  for (const Chunk& chunk : sweep.chunks()) {
    sweep.forward(
        chunk, [&](std::size_t index, std::size_t row, bool ends_row, const Step& step) HWY_ATTR {
          if (!every && !ends_row) return;
          const Floats x{levels.data()};
          for (std::size_t at = 0; at < sweep.layer(); ++at)
            x.set(at, step.new_gap[at] + step.new_b[at]);
          sweep.unpack_row(x, chunk, states, every ? index : row);
        });
  }
  return states;
}

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::ode {

HWY_EXPORT(packed_loss);
HWY_EXPORT(packed_states);

std::unique_ptr<GridLoss> make_grid_loss(std::span<const Model> models,
                                         std::span<const std::size_t> first_columns,
                                         const Grid& grid, const Readings& readings) {
  return HWY_DYNAMIC_DISPATCH(packed_loss)(models, first_columns, grid, readings);
}

double grid_loss(const Model& model, const Grid& grid, const Readings& readings,
                 std::size_t first_column) {
  const std::span<const Model> models(&model, 1);
  const std::vector<float> parameters = ParameterTable(models).values(models);
  std::vector<float> gradient(parameters.size());
  double loss = 0;
  make_grid_loss(models, {&first_column, 1}, grid, readings)
      ->evaluate(parameters, {&loss, 1}, gradient);
  return loss;
}

LaneTable grid_states(const Model& model, const Grid& grid, const LaneTable& initial, Keep keep) {
  return HWY_DYNAMIC_DISPATCH(packed_states)(model, grid, initial, keep);
}

}  // namespace sigweave::ode
#endif
