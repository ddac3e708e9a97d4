#include "ode/vector_operations.hpp"

#include <nvector/nvector_openmp.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdlib>

#include "ode/lanes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ode/vector_operations.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Plain loops, which the compiler vectorises once for each instruction set.
HWY_BEFORE_NAMESPACE();
namespace sigweave::ode::HWY_NAMESPACE {
namespace {

/// An output may be one of the inputs, entry for entry.
template <class Function, class... Inputs>
HWY_INLINE void transform(N_Vector out, Function function, const Inputs*... inputs) {
  double* z = NV_DATA_OMP(out);
  const sunindextype size = NV_LENGTH_OMP(out);
#pragma omp simd
  for (sunindextype i = 0; i < size; ++i) z[i] = function(inputs[i]...);
}

void linear_sum(double a, N_Vector x, double b, N_Vector y, N_Vector z) {
  transform(
      z, [=](double u, double v) HWY_ATTR { return a * u + b * v; }, NV_DATA_OMP(x),
      NV_DATA_OMP(y));
}

void constant(double c, N_Vector z) {
  transform(z, [=]() HWY_ATTR { return c; });
}

void product(N_Vector x, N_Vector y, N_Vector z) {
  transform(z, [](double u, double v) HWY_ATTR { return u * v; }, NV_DATA_OMP(x), NV_DATA_OMP(y));
}

void quotient(N_Vector x, N_Vector y, N_Vector z) {
  transform(z, [](double u, double v) HWY_ATTR { return u / v; }, NV_DATA_OMP(x), NV_DATA_OMP(y));
}

void scale(double c, N_Vector x, N_Vector z) {
  transform(z, [=](double u) HWY_ATTR { return c * u; }, NV_DATA_OMP(x));
}

void absolute(N_Vector x, N_Vector z) {
  transform(z, [](double u) HWY_ATTR { return std::fabs(u); }, NV_DATA_OMP(x));
}

void inverse(N_Vector x, N_Vector z) {
  transform(z, [](double u) HWY_ATTR { return 1 / u; }, NV_DATA_OMP(x));
}

void add_constant(N_Vector x, double c, N_Vector z) {
  transform(z, [=](double u) HWY_ATTR { return u + c; }, NV_DATA_OMP(x));
}

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using V = hn::Vec<Tag>;

/// Folds the products x_i y_i into a vector, in an order that only the length decides.
template <class Combine>
HWY_INLINE V fold_products(N_Vector x, N_Vector y, Combine combine) {
  const Tag tag;
  const double* u = NV_DATA_OMP(x);
  const double* v = NV_DATA_OMP(y);
  const auto size = static_cast<std::size_t>(NV_LENGTH_OMP(x));
  V result = hn::Zero(tag);
  std::size_t i = 0;
  for (; i + hn::Lanes(tag) <= size; i += hn::Lanes(tag)) {
    result = combine(result, hn::LoadU(tag, u + i) * hn::LoadU(tag, v + i));
  }
  for (; i < size; ++i) {
    result = combine(result, hn::IfThenElseZero(hn::FirstN(tag, 1), hn::Set(tag, u[i] * v[i])));
  }
  return result;
}

double dot_product(N_Vector x, N_Vector y) {
  const V sums = fold_products(x, y, [](V sum, V term) HWY_ATTR { return sum + term; });
  return hn::GetLane(hn::SumOfLanes(Tag(), sums));
}

double largest_weighted(N_Vector x, N_Vector weights) {
  const V most = fold_products(
      x, weights, [](V best, V term) HWY_ATTR { return hn::Max(best, hn::Abs(term)); });
  return hn::GetLane(hn::MaxOfLanes(Tag(), most));
}

}  // namespace

void install(N_Vector vector) {
  vector->ops->nvlinearsum = linear_sum;
  vector->ops->nvconst = constant;
  vector->ops->nvprod = product;
  vector->ops->nvdiv = quotient;
  vector->ops->nvscale = scale;
  vector->ops->nvabs = absolute;
  vector->ops->nvinv = inverse;
  vector->ops->nvaddconst = add_constant;
  vector->ops->nvdotprod = dot_product;
  vector->ops->nvwrmsnorm = largest_weighted;
}

}  // namespace sigweave::ode::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigweave::ode {

HWY_EXPORT(install);

namespace {

/// malloc's blocks make every wide load straddle two cache lines. N_VDestroy frees these alike.
N_Vector aligned_clone(N_Vector original) {
  const std::size_t bytes = static_cast<std::size_t>(NV_LENGTH_OMP(original)) * sizeof(double);
  N_Vector clone = N_VCloneEmpty(original);
  if (clone == nullptr) return nullptr;
  NV_OWN_DATA_OMP(clone) = SUNTRUE;
  NV_DATA_OMP(clone) = static_cast<double*>(std::aligned_alloc(
      widest_vector_bytes, (bytes / widest_vector_bytes + 1) * widest_vector_bytes));
  if (NV_DATA_OMP(clone) != nullptr) return clone;
  N_VDestroy(clone);
  return nullptr;
}

}  // namespace

void use_simd_operations(N_Vector vector) {
  vector->ops->nvclone = aligned_clone;
  HWY_DYNAMIC_DISPATCH(install)(vector);
}

}  // namespace sigweave::ode
#endif
