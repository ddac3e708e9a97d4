#pragma once

#include "data/scale.hpp"

namespace sigweave::seldom {

using data::Scale;

}  // namespace sigweave::seldom
