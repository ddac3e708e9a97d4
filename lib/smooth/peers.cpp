#include "smooth/peers.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "smooth/modes.hpp"
#include "smooth/two_levels.hpp"

namespace sigweave::smooth {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The prior variances of a signal's coefficients: for each of the two parts of the shared process,
/// and for all other lines together. The coefficients that a line's signals share have these
/// multiples of them.
constexpr double part_variance = 0.1, donor_variance = 0.05;
constexpr double shared_part = 1, shared_donor = 0.05;
/// These bounds keep the cost linear in the lines.
constexpr std::size_t most_donors = 64, lines_to_learn_from = 40;

/// Modes x lines.
using Modes = std::vector<std::vector<Seen>>;

Points points_of(const std::vector<bool>& is_stimulus, const Matrix& levels) {
  std::vector<std::size_t> rows(levels.rows());
  std::iota(rows.begin(), rows.end(), 0);
  return {is_stimulus, levels, rows};
}

/// Takes from each condition those with the same stimuli and no drug, or else with any.
MatrixXd drug_contrasts(const Design& design) {
  const std::size_t count = design.levels.rows();
  MatrixXd alike = MatrixXd::Ones(count, count);
  VectorXd undrugged = VectorXd::Ones(count);
  for (std::size_t t = 0; t < design.is_stimulus.size(); ++t) {
    for (std::size_t c = 0; c < count; ++c) {
      if (!design.is_stimulus[t] && design.levels(c, t) > 0) undrugged[c] = 0;
      for (std::size_t d = 0; design.is_stimulus[t] && d < count; ++d) {
        if (design.levels(c, t) != design.levels(d, t)) alike(c, d) = 0;
      }
    }
  }
  for (auto row : alike.rowwise()) {
    if (row.dot(undrugged) > 0) row.array() *= undrugged.transpose().array();
    row /= row.sum();
  }
  return MatrixXd::Identity(count, count) - alike;
}

/// One signal's course in a condition: a table's rows for it, less `usual`'s, without gaps.
std::vector<double> departure(const Matrix& table, const Matrix& usual, std::size_t condition,
                              std::size_t signal, std::span<const double> times) {
  std::vector<double> course(times.size());
  for (std::size_t t = 0, row = condition * times.size(); t < times.size(); ++t, ++row)
    course[t] = table(row, signal) - usual(row, signal);
  if (!fill_gaps(course, times)) std::ranges::fill(course, 0);
  return course;
}

/// The lines' mean, without gaps.
Matrix usual_of(const Tables& lines, std::span<const double> times) {
  const Matrix zeros(lines.front().rows(), lines.front().columns());
  Matrix means = zeros, usual = zeros;
  std::vector<double> values(lines.size());
  for (std::size_t cell = 0; cell < means.flat().size(); ++cell) {
    std::ranges::transform(lines, values.begin(),
                           [&](const Matrix& line) { return line.flat()[cell]; });
    means.flat()[cell] = mean(values);
  }
  for (std::size_t s = 0; s < means.columns(); ++s) {
    const double centre = mean(means.column(s));
    const Matrix level(means.rows(), s + 1, is_missing(centre) ? 0 : centre);
    for (std::size_t row = 0; row < means.rows();) {
      for (const double gap : departure(means, level, row / times.size(), s, times))
        usual(row++, s) = level(0, s) + gap;
    }
  }
  return usual;
}

/// One line's regression. Each regressor has a matrix a mode, conditions x signals.
struct Regressors {
  std::vector<std::vector<MatrixXd>> columns;
  std::vector<double> shared_variances;

  void add(std::vector<MatrixXd> column, double variance, double shared) {
    for (MatrixXd& mode : column) mode *= std::sqrt(variance);
    columns.push_back(std::move(column));
    shared_variances.push_back(shared);
  }
};

/// The shared process and the completed lines of one set of tables.
class Panel {
 public:
  Panel(std::span<const TwoKernels> kernels, Modes seen) : seen_(std::move(seen)) {
    for (std::size_t m = 0; m < kernels.size(); ++m) processes_.emplace_back(kernels[m], seen_[m]);
    for (std::size_t l = 0; l < seen_.front().size(); ++l) {
      shared_.emplace_back(), completed_.emplace_back();
      for (const SharedProcess& process : processes_)
        completed_[l].push_back(process.completed(l, shared_[l].emplace_back(process.without(l))));
    }
  }
  Panel(const Panel&) = delete;

  const SharedProcess& process(std::size_t mode) const { return processes_[mode]; }

  Regressors regressors(std::size_t line, const MatrixXd& contrasts) const {
    std::vector<MatrixXd> drugs = shared_[line], rest = drugs, centre = drugs;
    const std::size_t donors = std::min(most_donors, completed_.size() - 1);
    const auto donor = [&](std::size_t k) {
      return completed_[(line + 1 + k) % completed_.size()];
    };
    for (std::size_t m = 0; m < drugs.size(); ++m) {
      drugs[m] = contrasts * drugs[m];
      rest[m] -= drugs[m];
      centre[m].setZero();
    }
    Regressors regressors;
    regressors.add(std::move(drugs), part_variance, shared_part);
    regressors.add(std::move(rest), part_variance, shared_part);
    std::vector<std::vector<MatrixXd>> others;
    for (std::size_t k = 0; k < donors; ++k) {
      others.push_back(donor(k));
      for (std::size_t m = 0; m < centre.size(); ++m) centre[m] += others[k][m] / donors;
    }
    for (std::vector<MatrixXd>& other : others) {
      for (std::size_t m = 0; m < centre.size(); ++m) other[m] -= centre[m];
      regressors.add(std::move(other), donor_variance / donors, shared_donor);
    }
    return regressors;
  }

  /// Regressors x signals, by generalised least squares. `sizes` gets each signal's variance about
  /// the shared process, as a multiple of the kernel's.
  MatrixXd coefficients(std::size_t line, const Regressors& regressors, VectorXd& sizes) const {
    constexpr double prior_readings = 5;
    const std::vector<Index>& seen = seen_.front()[line].conditions;
    const Index count = std::ssize(regressors.columns), signals = shared_[line].front().cols();
    // The normal equations, with the line's own departure as the last row and column.
    std::vector<MatrixXd> grams(signals, MatrixXd::Zero(count + 1, count + 1));
    MatrixXd x(seen.size(), count + 1);
    for (std::size_t m = 0; m < processes_.size(); ++m) {
      for (Index s = 0; s < signals; ++s) {
        for (Index k = 0; k < count; ++k) x.col(k) = regressors.columns[k][m](seen, s);
        x.col(count) = seen_[m][line].values(seen, s) - shared_[line][m](seen, s);
        grams[s] += x.transpose() * processes_[m].precision(line) * x;
      }
    }
    // Each signal's own coefficients are integrated out, to find the shared ones first.
    sizes.resize(signals);
    std::vector<MatrixXd> gains;
    MatrixXd pooled = MatrixXd::Zero(count, count + 1);
    pooled.diagonal() = VectorXd::Map(regressors.shared_variances.data(), count).cwiseInverse();
    for (Index s = 0; s < signals; ++s) {
      sizes[s] = (grams[s](count, count) + prior_readings) /
                 (static_cast<double>(seen.size() * processes_.size()) + prior_readings);
      const MatrixXd gram = grams[s].topRows(count) / sizes[s];
      pooled += gains.emplace_back(
          (gram.leftCols(count) + MatrixXd::Identity(count, count)).llt().solve(gram));
    }
    const VectorXd shared = pooled.leftCols(count).llt().solve(pooled.col(count));
    MatrixXd coefficients(count, signals);
    for (Index s = 0; s < signals; ++s)
      coefficients.col(s) = shared + gains[s].col(count) - gains[s].leftCols(count) * shared;
    return coefficients;
  }

  /// A matrix a mode.
  std::vector<MatrixXd> expected(std::size_t line, const Regressors& regressors,
                                 const MatrixXd& coefficients) const {
    std::vector<MatrixXd> modes = shared_[line];
    for (std::size_t m = 0; m < modes.size(); ++m) {
      for (Index k = 0; k < coefficients.rows(); ++k)
        modes[m] += regressors.columns[k][m] * coefficients.row(k).asDiagonal();
    }
    return modes;
  }

 private:
  Modes seen_;
  std::vector<SharedProcess> processes_;
  /// Lines x modes.
  std::vector<std::vector<MatrixXd>> shared_, completed_;
};

}  // namespace

struct Peers::State {
  std::vector<double> times;
  /// Times x modes.
  MatrixXd basis;
  MatrixXd contrasts;
  /// Each signal's mean, and its standard deviation within the lines.
  std::vector<double> centres, sizes;
  /// One a mode.
  std::vector<TwoKernels> kernels;

  Modes to_modes(const Tables& lines) const {
    const Matrix usual = usual_of(lines, times);
    Modes modes(
        basis.cols(),
        std::vector(lines.size(), Seen{{}, MatrixXd::Zero(contrasts.rows(), sizes.size())}));
    for (std::size_t l = 0; l < lines.size(); ++l) {
      for (Index c = 0; c < contrasts.rows(); ++c) {
        const std::size_t cells = times.size() * sizes.size();
        if (std::ranges::all_of(lines[l].flat().subspan(c * cells, cells), is_missing)) continue;
        for (std::vector<Seen>& mode : modes) mode[l].conditions.push_back(c);
        for (std::size_t s = 0; s < sizes.size(); ++s) {
          std::vector<double> course = departure(lines[l], usual, c, s, times);
          for (std::size_t t = 0; t < times.size(); ++t)
            course[t] = (course[t] + usual(c * times.size() + t, s) - centres[s]) / sizes[s];
          for (Index m = 0; m < basis.cols(); ++m)
            modes[m][l].values(c, s) = basis.col(m).dot(VectorXd::Map(course.data(), basis.rows()));
        }
      }
    }
    return modes;
  }

  /// cell(signal, sum) turns each sum over the modes, by `shares`, into a value.
  Matrix to_table(const std::vector<MatrixXd>& modes, const MatrixXd& shares,
                  const auto& cell) const {
    Matrix table(contrasts.rows() * times.size(), sizes.size());
    for (std::size_t row = 0; row < table.rows(); ++row) {
      for (std::size_t s = 0; s < sizes.size(); ++s) {
        double sum = 0;
        for (Index m = 0; m < shares.cols(); ++m)
          sum += shares(row % times.size(), m) * modes[m](row / times.size(), s);
        table(row, s) = cell(s, sum);
      }
    }
    return table;
  }

  void standardise(const Tables& lines) {
    constexpr double constant = 1e-9;
    std::vector<double> means(lines.size()), variances(lines.size());
    for (std::size_t s = 0; s < lines.front().columns(); ++s) {
      for (std::size_t l = 0; l < lines.size(); ++l) {
        means[l] = mean(lines[l].column(s));
        variances[l] = variance(lines[l].column(s));
      }
      centres.push_back(is_missing(mean(means)) ? 0 : mean(means));
      const double within = mean(variances);
      sizes.push_back(std::fmax(std::sqrt(within > 0 ? within : variance(means)), constant));
    }
  }
};

Peers::Peers(const Design& conditions, std::vector<double> times, const Tables& lines) {
  State state{.times = std::move(times), .contrasts = drug_contrasts(conditions)};
  state.basis.resize(std::ssize(state.times), mode_count(state.times));
  for (Index t = 0; t < state.basis.rows(); ++t)
    std::ranges::copy(modes_at(state.times, state.times[t]), state.basis.row(t).begin());
  state.standardise(lines);
  const Points points = points_of(conditions.is_stimulus, conditions.levels);
  const Products products(points, points, std::vector<double>(conditions.is_stimulus.size(), 1));
  const Modes modes = state.to_modes(lines);
  state.kernels = on_threads(modes.size(), [&](std::size_t m) {
    return learn_kernels(products,
                         std::span(modes[m]).first(std::min(lines.size(), lines_to_learn_from)));
  });
  state_ = std::make_unique<State>(std::move(state));
}

Peers::~Peers() = default;

Peers::Expectations Peers::expect(const Tables& data, std::span<const Tables> others) const {
  const State& state = *state_;
  const auto value = [&](std::size_t s, double z) { return state.centres[s] + state.sizes[s] * z; };
  Expectations all{data, {others.begin(), others.end()}, data};
  std::vector<MatrixXd> coefficients(data.size());
  const Panel panel(state.kernels, state.to_modes(data));
  in_parallel(data.size(), [&](std::size_t l) {
    const Regressors regressors = panel.regressors(l, state.contrasts);
    VectorXd sizes;
    coefficients[l] = panel.coefficients(l, regressors, sizes);
    all.data[l] =
        state.to_table(panel.expected(l, regressors, coefficients[l]), state.basis, value);
    std::vector<MatrixXd> doubts;
    doubts.reserve(state.kernels.size());
    for (std::size_t m = 0; m < state.kernels.size(); ++m)
      doubts.emplace_back(panel.process(m).doubt(l) * sizes.transpose());
    all.doubt[l] = state.to_table(doubts, state.basis.cwiseAbs2(), [&](std::size_t s, double z) {
      return square(state.sizes[s]) * z;
    });
  });
  for (Tables& tables : all.others) {
    const Panel other(state.kernels, state.to_modes(tables));
    in_parallel(data.size(), [&](std::size_t l) {
      tables[l] =
          state.to_table(other.expected(l, other.regressors(l, state.contrasts), coefficients[l]),
                         state.basis, value);
    });
  }
  return all;
}

Matrix interpolation(const Design& known, const Matrix& levels) {
  constexpr double beyond_additive = 0.1, level = 100, jitter = 1e-9;
  std::vector<double> weights(term_count, beyond_additive);
  weights[one * factors + one] = level;
  weights[one * factors + additive] = weights[additive * factors + one] = 1;
  const std::vector<double> ones(known.is_stimulus.size(), 1);
  const Points from = points_of(known.is_stimulus, known.levels);
  MatrixXd kernel = Products(from, from, ones).kernel(weights);
  kernel.diagonal().array() += jitter;
  Matrix shares(levels.rows(), known.levels.rows());
  MatrixXd::Map(shares.flat().data(), shares.columns(), shares.rows()) = kernel.ldlt().solve(
      Products(from, points_of(known.is_stimulus, levels), ones).kernel(weights));
  return shares;
}

}  // namespace sigweave::smooth
