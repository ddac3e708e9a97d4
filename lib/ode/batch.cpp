#include "ode/batch.hpp"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ode/batch.cpp"
#include <hwy/foreach_target.h>

#include "ode/kernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {
namespace {

constexpr std::size_t lanes = lanes_of<double>;
using Doubles = Vectors<double>;

class LaneBatch final : public Batch {
 public:
  LaneBatch(const Model& model, std::size_t experiments)
      : model_(model), nodes_(model.nodes.size()), vectors_((experiments + lanes - 1) / lanes) {
    for (std::size_t i = 0; i < nodes_; ++i) add_node(i);
    std::ranges::stable_sort(gates_, {}, &Wired::degree);
    std::ranges::sort(regulating_);
    regulating_.erase(std::unique(regulating_.begin(), regulating_.end()), regulating_.end());
    decay_.resize(vectors_.size() * nodes_ * lanes);
    log_x_.resize(nodes_ * lanes);
  }

  std::size_t width() const override { return vectors_.size() * lanes; }

  std::size_t position(std::size_t experiment, std::size_t node) const override {
    return (experiment / lanes * nodes_ + node) * lanes + experiment % lanes;
  }

  void enter(std::span<const Phase* const> phases) override {
    for (std::size_t v = 0; v < vectors_.size(); ++v) {
      const auto own = phases.subspan(v * lanes, lanes);
      apply_drugs(v, own);
      Vector& vector = vectors_[v];
      const std::size_t inputs = own.front()->inputs.size();
      vector.log_inputs.resize(inputs * lanes);
      vector.onsets.resize(inputs * lanes);
      const Doubles log_inputs{vector.log_inputs.data()};
      for (std::size_t i = 0; i < inputs; ++i) {
        for (std::size_t l = 0; l < lanes; ++l) {
          vector.log_inputs[i * lanes + l] = own[l]->inputs[i];
          vector.onsets[i * lanes + l] = own[l]->onsets.empty() ? 0 : own[l]->onsets[i];
        }
        log_inputs.set(i, log2_of_level<double>(log_inputs[i]));
      }
      vector.hills.resize(edges_.size() * lanes);
      for (std::size_t e = 0; e < edges_.size(); ++e) {
        if (edges_[e].source >= nodes_) set_input_hill(vector, e, 0);
      }
    }
  }

  void derivative(double time, const double* state, double* slope) override {
    const Doubles log_x{log_x_.data()};
    const double* coefficients = coefficients_.data();
    const Edge* edges = edges_.data();
    for (std::size_t v = 0; v < vectors_.size(); ++v) {
      const Vectors x = Vectors{state}.from(v * nodes_);
      const Doubles change = Doubles{slope}.from(v * nodes_);
      const Doubles rate = Doubles{decay_.data()}.from(v * nodes_);
      const Doubles production{vectors_[v].production.data()}, lift{vectors_[v].lift.data()};
      const Doubles weakening{vectors_[v].weakening.data()}, hills{vectors_[v].hills.data()};
      for (const std::size_t i : regulating_) log_x.set(i, log2_of_level<double>(x[i]));
      for (const std::size_t e : state_edges_)
        hills.set(e, edges[e].curve().hill(log_x[edges[e].source], weakening[e]));
      for (const std::size_t e : fading_edges_) set_input_hill(vectors_[v], e, time);
      for (const Wired wired : gates_) {
        with_degree(wired.degree, [&](auto fixed, std::size_t degree) SIGWEAVE_INLINE_LAMBDA {
          const Gate gate{Scalars{coefficients + wired.first_weight}, hills.from(wired.first_edge)};
          const auto b = fold<fixed>(gate, degree, 0, ValueOnly());
          const std::size_t i = wired.node;
          change.set(i, hn::MulAdd(b, production[i], lift[i] - x[i]) * rate[i]);
        });
      }
    }
  }

  std::span<const double> decay() const override { return decay_; }

 private:
  /// Coefficients that all lanes share.
  struct Scalars {
    const double* values;
    HWY_INLINE Vec<double> operator[](std::size_t i) const { return splat(values[i]); }
  };
  struct Wired {
    std::size_t node, degree, first_edge, first_weight;
  };
  struct Edge {
    std::size_t source;
    double n, log_k_n, ceiling, fade;
    HWY_INLINE Curve<double> curve() const { return {splat(n), splat(log_k_n), splat(ceiling)}; }
  };
  /// What differs between vectors of experiments. An input's H lasts a phase, unless it fades.
  struct Vector {
    Aligned<double> production, lift, weakening, hills, log_inputs, onsets;
  };

  HWY_INLINE void set_input_hill(Vector& vector, std::size_t e, double time) const {
    const Edge& edge = edges_[e];
    const std::size_t input = edge.source - nodes_;
    const auto age = hn::Max(splat(time) - Doubles{vector.onsets.data()}[input], splat(0.0));
    Doubles{vector.hills.data()}.set(e, edge.curve()
                                            .faded(age * splat(edge.fade))
                                            .hill(Doubles{vector.log_inputs.data()}[input],
                                                  Doubles{vector.weakening.data()}[e]));
  }

  void add_node(std::size_t i) {
    const Node& node = model_.nodes[i];
    gates_.push_back({i, node.regulators.size(), edges_.size(), coefficients_.size()});
    for (const auto [source, n, k, fade] : node.regulators) {
      if (fade > 0) fading_edges_.push_back(edges_.size());
      if (source < nodes_) {
        state_edges_.push_back(edges_.size());
        regulating_.push_back(source);
      }
      const auto curve = Curve<double>::of(splat(n), splat(k));
      edges_.push_back({source, n, hn::GetLane(curve.log_k_n), hn::GetLane(curve.ceiling), fade});
    }
    coefficients_.append_range(node.weights);
    double* own = &coefficients_[gates_.back().first_weight];
    for_each_cube_edge(node.weights.size(),
                       [=](std::size_t off, std::size_t on) { own[on] -= own[off]; });
  }

  void apply_drugs(std::size_t v, std::span<const Phase* const> phases) {
    Vector& vector = vectors_[v];
    vector.production.assign(nodes_ * lanes, 1);
    vector.lift.assign(nodes_ * lanes, 0);
    vector.weakening.assign(edges_.size() * lanes, 1);
    double* rate = &decay_[v * nodes_ * lanes];
    for (std::size_t i = 0; i < nodes_; ++i) Doubles{rate}.set(i, splat(1 / model_.nodes[i].tau));
    for (const Effect& effect : model_.effects) {
      for (std::size_t l = 0; l < lanes; ++l) {
        const double dose = phases[l]->doses[effect.drug];
        if (dose == 0) continue;
        const double left = left_by(effect.strength, effect.curve(dose));
        if (effect.form == InhibitorForm::activity) {
          for (std::size_t e = 0; e < edges_.size(); ++e) {
            if (edges_[e].source == effect.target) vector.weakening[e * lanes + l] /= left;
          }
        } else {
          double* factors = effect.form == InhibitorForm::rate ? rate : vector.production.data();
          const std::size_t at = effect.target * lanes + l;
          factors[at] *= left;
          if (effect.form == InhibitorForm::headroom)
            vector.lift[at] = 1 - (1 - vector.lift[at]) * left;
        }
      }
    }
  }

  const Model& model_;
  std::size_t nodes_;
  /// In order of in-degree, which the branch predictor learns at any size.
  std::vector<Wired> gates_;
  std::vector<Edge> edges_;
  std::vector<double> coefficients_;
  std::vector<std::size_t> regulating_, state_edges_, fading_edges_;
  std::vector<Vector> vectors_;
  Aligned<double> decay_, log_x_;
};

}  // namespace

std::unique_ptr<Batch> lane_batch(const Model& model, std::size_t experiments) {
  return std::make_unique<LaneBatch>(model, experiments);
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::ode {

HWY_EXPORT(lane_batch);
HWY_EXPORT(target_name);

std::unique_ptr<Batch> make_batch(const Model& model, std::size_t experiments) {
  return HWY_DYNAMIC_DISPATCH(lane_batch)(model, experiments);
}

std::string simd_target() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

}  // namespace sigweave::ode
#endif
