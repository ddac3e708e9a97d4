#pragma once

#include <boost/preprocessor/arithmetic/inc.hpp>
#include <boost/preprocessor/repetition/enum.hpp>
#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>
#include <tuple>
#include <type_traits>

namespace sigweave {

// A struct has n fields when n is the first count for which n + 1 initialisers are too many.
#define SIGWEAVE_EMPTY_BRACES(z, n, unused) \
  {                                         \
  }
#define SIGWEAVE_TIE_FIELDS(z, n, unused)                                                     \
  if constexpr (!requires { T{BOOST_PP_ENUM(BOOST_PP_INC(n), SIGWEAVE_EMPTY_BRACES, ~)}; }) { \
    auto& [BOOST_PP_ENUM_PARAMS(n, field)] = value;                                           \
    return std::tie(BOOST_PP_ENUM_PARAMS(n, field));                                          \
  } else

/// References to all the fields of a plain struct, so that no list of them can fall out of date.
template <class T>
auto fields_of(T& value) {
  BOOST_PP_REPEAT_FROM_TO(1, 33, SIGWEAVE_TIE_FIELDS, ~) {
    static_assert(!std::is_aggregate_v<T>, "a struct of more than 32 fields");
  }
}

#undef SIGWEAVE_TIE_FIELDS
#undef SIGWEAVE_EMPTY_BRACES

}  // namespace sigweave
