#pragma once

#include "frame/options.hpp"
#include "pbtn/settings.hpp"

namespace sigweave::app {

/// D-PBTN's settings as options. One overrules either protocol's default, wherever --protocol
/// stands: it sets both.
class PbtnSettings {
 public:
  void declare(Options& options);

  const pbtn::Settings& under(pbtn::Protocol protocol) const {
    return protocol == pbtn::Protocol::fast ? fast_ : paper_;
  }

 private:
  pbtn::Settings fast_ = pbtn::settings_of(pbtn::Protocol::fast);
  pbtn::Settings paper_ = pbtn::settings_of(pbtn::Protocol::paper);
};

}  // namespace sigweave::app
