#pragma once

#include <span>
#include <string>

#include "pbtn/settings.hpp"
#include "store/identity.hpp"

// A D-PBTN run's settings and prior, as its identity holds them.

namespace sigweave::store {

/// It includes the thresholds that the settings led to.
Identity pbtn_identity(const data::Dataset& data, const pbtn::Settings& settings,
                       const pbtn::Thresholds& thresholds, const data::Network& prior);

/// The stopping rule is the protocol's.
pbtn::Settings read_pbtn_settings(const Identity& identity);
data::Network read_pbtn_prior(const Identity& identity, std::span<const std::string> nodes);

}  // namespace sigweave::store
