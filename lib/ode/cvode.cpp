#include "ode/cvode.hpp"

#include <cvode/cvode.h>
#include <nvector/nvector_openmp.h>
#include <sunlinsol/sunlinsol_dense.h>
#include <sunlinsol/sunlinsol_spgmr.h>
#include <sunmatrix/sunmatrix_dense.h>
#include <sunnonlinsol/sunnonlinsol_fixedpoint.h>

#include <algorithm>
#include <cmath>
#include <new>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "ode/vector_operations.hpp"

namespace sigweave::ode {
namespace {

template <auto Free>
struct Deleter {
  void operator()(auto* handle) const { Free(handle); }
};
template <class Handle, auto Free>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, Deleter<Free>>;

void free_context(SUNContext context) { SUNContext_Free(&context); }
void free_memory(void* memory) { CVodeFree(&memory); }

template <class Handle>
Handle allocated(Handle handle) {
  if (handle == nullptr) throw std::bad_alloc();
  return handle;
}

void check(int status) {
  if (status < 0) throw std::logic_error("CVODE refused its set-up");
}

/// Steps shorter than this share of the time are lost to rounding.
constexpr double time_resolution = 1e-13;

}  // namespace

struct Cvode::Solver {
  System system;
  double start = 0;
  /// `solve_diagonal`'s, which hold until gamma or the decay rates change.
  std::vector<double> factors;
  double factors_gamma = 0;
  Owned<SUNContext, free_context> context;
  Owned<N_Vector, N_VDestroy> state;
  Owned<SUNMatrix, SUNMatDestroy> jacobian;
  Owned<SUNLinearSolver, SUNLinSolFree> linear;
  Owned<SUNNonlinearSolver, SUNNonlinSolFree> nonlinear;
  Owned<void*, free_memory> memory;

  static int derivative(double time, N_Vector x, N_Vector slope, void* self) {
    static_cast<Solver*>(self)->system.derivative(time, NV_DATA_OMP(x), NV_DATA_OMP(slope));
    return 0;
  }

  /// Solves (I - gamma J) z = r with J's diagonal alone.
  int solve_diagonal(double gamma, N_Vector r, N_Vector z) {
    if (std::exchange(factors_gamma, gamma) != gamma) {
      factors.resize(system.size);
      std::ranges::transform(system.decay, factors.begin(),
                             [=](double rate) { return 1 / (1 + gamma * rate); });
    }
    std::transform(factors.begin(), factors.end(), NV_DATA_OMP(r), NV_DATA_OMP(z),
                   std::multiplies());
    return 0;
  }

  static int precondition(double /*time*/, N_Vector /*x*/, N_Vector /*slope*/, N_Vector r,
                          N_Vector z, double gamma, double /*delta*/, int /*side*/, void* self) {
    return static_cast<Solver*>(self)->solve_diagonal(gamma, r, z);
  }

  SUNLinearSolver diagonal_solver() {
    SUNLinearSolver made = allocated(SUNLinSolNewEmpty(context.get()));
    made->content = this;
    made->ops->gettype = [](SUNLinearSolver) { return SUNLINEARSOLVER_MATRIX_EMBEDDED; };
    made->ops->solve = [](SUNLinearSolver self, SUNMatrix, N_Vector z, N_Vector r, double) {
      Solver& solver = *static_cast<Solver*>(self->content);
      double gamma = 0;
      CVodeGetCurrentGamma(solver.memory.get(), &gamma);
      return solver.solve_diagonal(gamma, r, z);
    };
    made->ops->free = [](SUNLinearSolver self) {
      SUNLinSolFreeEmpty(self);
      return 0;
    };
    return made;
  }

  void attach_iteration(Method method) {
    if (method == Method::adams) {
      // Stability, not accuracy, bounds most steps here, and higher orders are less stable.
      check(CVodeSetMaxOrd(memory.get(), 4));
      nonlinear.reset(allocated(SUNNonlinSol_FixedPoint(state.get(), 0, context.get())));
      check(CVodeSetNonlinearSolver(memory.get(), nonlinear.get()));
    } else if (method == Method::bdf_diagonal) {
      linear.reset(diagonal_solver());
      check(CVodeSetLinearSolver(memory.get(), linear.get(), nullptr));
      check(CVodeSetMaxNonlinIters(memory.get(), 4));  // each carries a change one node further
    } else if (method == Method::bdf_krylov) {
      linear.reset(allocated(SUNLinSol_SPGMR(state.get(), SUN_PREC_LEFT, 20, context.get())));
      check(CVodeSetLinearSolver(memory.get(), linear.get(), nullptr));
      check(CVodeSetPreconditioner(memory.get(), nullptr, precondition));
      check(CVodeSetLSNormFactor(memory.get(), 1));  // the 2-norm bounds the maximum norm
    } else {
      const auto size = static_cast<sunindextype>(system.size);
      jacobian.reset(allocated(SUNDenseMatrix(size, size, context.get())));
      linear.reset(allocated(SUNLinSol_Dense(state.get(), jacobian.get(), context.get())));
      check(CVodeSetLinearSolver(memory.get(), linear.get(), jacobian.get()));
    }
  }

  /// A failure is an ordinary result here, not something to print.
  void silence() {
#if SUNDIALS_VERSION_MAJOR >= 7
    SUNLogger logger = nullptr;
    check(SUNContext_ClearErrHandlers(context.get()));
    check(SUNContext_GetLogger(context.get(), &logger));
    check(SUNLogger_SetWarningFilename(logger, "/dev/null"));
#else
    check(CVodeSetErrFile(memory.get(), nullptr));
#endif
  }
};

Cvode::Cvode(System system, const CvodeOptions& options) : solver_(std::make_unique<Solver>()) {
  Solver& s = *solver_;
  s.system = std::move(system);
  SUNContext context = nullptr;
#if SUNDIALS_VERSION_MAJOR >= 7
  check(SUNContext_Create(SUN_COMM_NULL, &context));
#else
  check(SUNContext_Create(nullptr, &context));
#endif
  s.context.reset(context);
  s.state.reset(allocated(N_VNew_OpenMP(static_cast<sunindextype>(s.system.size), 1, context)));
  use_simd_operations(s.state.get());
  N_VConst(0, s.state.get());
  s.memory.reset(
      allocated(CVodeCreate(options.method == Method::adams ? CV_ADAMS : CV_BDF, context)));
  s.silence();
  check(CVodeInit(s.memory.get(), Solver::derivative, 0, s.state.get()));
  check(CVodeSetUserData(s.memory.get(), &s));
  check(CVodeSStolerances(s.memory.get(), options.relative_tolerance, options.absolute_tolerance));
  check(CVodeSetMaxNumSteps(s.memory.get(), options.max_steps));
  s.attach_iteration(options.method);
}

Cvode::~Cvode() = default;

std::span<double> Cvode::state() {
  return {NV_DATA_OMP(solver_->state.get()), solver_->system.size};
}

void Cvode::restart(double time) {
  solver_->start = time;
  solver_->factors_gamma = 0;
  check(CVodeReInit(solver_->memory.get(), time, solver_->state.get()));
}

bool Cvode::advance(double time) {
  if (time - solver_->start <= time_resolution * std::abs(time)) return true;
  double reached = 0;
  const int status = CVode(solver_->memory.get(), time, solver_->state.get(), &reached, CV_NORMAL);
  const std::span<const double> x = state();
  return status >= 0 && std::all_of(x.begin(), x.end(), [](double v) { return std::isfinite(v); });
}

std::string sundials_version() { return SUNDIALS_VERSION; }

}  // namespace sigweave::ode
