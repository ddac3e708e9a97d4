#pragma once

#include "base/matrix.hpp"

/// Undirected networks. Each function gives a symmetric matrix of scores that are never negative.
/// Those that take a mutual-information matrix give the values of the R package minet.
namespace sigweave::information {

/// Context likelihood of relatedness (Faith et al. 2007): how far a pair's information stands out
/// from that of each of its two variables with the rest.
Matrix clr(const Matrix& information);

/// ARACNE (Margolin et al. 2006): drops i -> j where some path i -> k -> j has both links stronger,
/// by more than the fraction `tolerance`. A directed matrix gives a directed result.
Matrix aracne(const Matrix& information, double tolerance = 0);

/// MRNET (Meyer et al. 2007): relevance minus redundancy, by forward selection for each target.
Matrix mrnet(const Matrix& information);

/// MRNETB (Meyer et al. 2010): the same by backward elimination and sequential replacement.
Matrix mrnetb(const Matrix& information);

}  // namespace sigweave::information
