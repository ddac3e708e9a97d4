#pragma once

#include <hwy/targets.h>

#include <cstdint>

#include "ode/batch.hpp"
#include "support/catch.hpp"

/// Runs `check` once on each instruction set that the library was built for and this CPU has.
template <class Check>
void for_each_simd_target(Check check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    INFO(hwy::TargetName(target));
    REQUIRE(sigweave::ode::simd_target() == hwy::TargetName(target));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}
