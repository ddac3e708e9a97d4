#pragma once

#include <string>

#include "data/sites.hpp"

namespace sigweave::data {

/// A site, with the genes and the effect that a built-in table of the usual signalling antibodies
/// and ligands knows for it. The table is model-labelled, from general knowledge.
Site known_site(std::string protein, std::string residue = {});

/// Whether an antibody's usual name is also the symbol of an unrelated gene, as PDK1 is.
bool is_another_gene(const std::string& name);

}  // namespace sigweave::data
