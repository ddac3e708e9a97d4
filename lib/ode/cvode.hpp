#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace sigweave::ode {

enum class Method {
  adams,         ///< with fixed-point iteration, for non-stiff systems
  bdf_diagonal,  ///< with the decay rates for a Jacobian, where they cause the stiffness
  bdf_krylov,    ///< with matrix-free Newton iteration, for large stiff systems
  bdf_dense,     ///< with a dense Jacobian, for small stiff systems
};

struct CvodeOptions {
  Method method = Method::bdf_dense;
  double relative_tolerance = 1e-8;
  double absolute_tolerance = 1e-12;
  /// The most steps that one `advance` may take.
  long max_steps = 100000;
};

struct System {
  std::size_t size = 0;
  std::function<void(double time, const double* state, double* derivative)> derivative;
  /// Each state's own decay rate, -d(dx/dt)/dx. `bdf_diagonal` and `bdf_krylov` need it.
  std::span<const double> decay = {};
};

/// Owns one CVODE solver for a system. The tolerances bound the error of each state
/// (a maximum norm), so experiments that share a solver do not dilute each other's errors.
class Cvode {
 public:
  Cvode(System system, const CvodeOptions& options);
  ~Cvode();
  Cvode(const Cvode&) = delete;
  Cvode& operator=(const Cvode&) = delete;

  /// Set it before `restart`; read it after `advance`.
  std::span<double> state();
  /// Forgets the step history, as is needed at the start and after any jump in the system.
  void restart(double time);
  /// False when the solver gives up or the state is no longer finite.
  [[nodiscard]] bool advance(double time);

 private:
  struct Solver;
  std::unique_ptr<Solver> solver_;
};

/// Such as "6.4.1".
std::string sundials_version();

}  // namespace sigweave::ode
