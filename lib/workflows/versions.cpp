#include "workflows/versions.hpp"

#include <fmt/core.h>
#include <hwy/highway.h>

#include "cluster/session.hpp"
#include "ode/batch.hpp"
#include "ode/cvode.hpp"

namespace sigweave::workflows {

std::vector<store::NamedValue> library_versions() {
  return {{"compiler", __VERSION__},
          {"SIMD target", ode::simd_target()},
          {"Highway", fmt::format("{}.{}.{}", HWY_MAJOR, HWY_MINOR, HWY_PATCH)},
          {"SUNDIALS", ode::sundials_version()},
          {"MPI", cluster::mpi_version()}};
}

}  // namespace sigweave::workflows
