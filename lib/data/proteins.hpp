#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "data/dataset.hpp"

namespace sigweave::data {

/// The signals of each protein, in the order of their first. Phenotypes are left out.
std::vector<std::vector<std::size_t>> protein_groups(std::span<const Site> sites);

/// Whether the name is the site's protein or one of its genes, in any spelling.
bool names_protein(const std::string& name, const Site& site);

/// The signals that a drug's target stands for. A site's own name is that site. A protein's name,
/// a gene's, or a built-in synonym is all the protein's signals. A signal's name in another
/// spelling is none, as it may be a slip.
std::vector<std::size_t> signals_named(const std::string& name,
                                       std::span<const std::string> signals,
                                       std::span<const Site> sites);

/// An inhibitor named `protein` + "i" that is aimed at that name. It blocks the one site that the
/// name is, or else reaches each of `signals_named` with the sign of its effect. A name that stands
/// for no signal is its one target.
Treatment inhibitor_of(const std::string& protein, std::span<const std::string> signals,
                       std::span<const Site> sites);

/// An inhibitor of each protein that has a signal among `nodes`, and of each node that is no
/// signal. Its name is the protein's with an i.
std::vector<Treatment> protein_inhibitors(const Dataset& data, std::span<const std::string> nodes);

/// Whether `drug` reaches every node that `other` does, with the same sign.
bool covers(const Treatment& drug, const Treatment& other);
inline bool same_targets(const Treatment& a, const Treatment& b) {
  return covers(a, b) && covers(b, a);
}

/// "acts on A, B", and what it does to inhibiting sites.
std::string action_of(const Treatment& treatment);

}  // namespace sigweave::data
