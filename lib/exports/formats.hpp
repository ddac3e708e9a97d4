#pragma once

#include <map>
#include <string>

#include "exports/member_model.hpp"

namespace sigweave::exports {

/// SBML Level 3 Version 1, set to the doses and starting state of the plan's first trial.
std::string format_sbml(const MemberModel& member);

/// The files of a PEtab version 1 problem, by name. The plan must be that of the training data.
std::map<std::string, std::string> format_petab(const MemberModel& member);

}  // namespace sigweave::exports
