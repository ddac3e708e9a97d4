#include "frame/description.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "base/version.hpp"
#include "frame/invocation.hpp"

namespace sigweave::app {
namespace {

using Json = nlohmann::json;

const char* type_name(Option::Type type) {
  constexpr std::array names{"text", "flag", "integer", "number", "choice", "path"};
  return names.at(static_cast<std::size_t>(type));
}

Json describe(const Option& option) {
  return {{"name", option.name},
          {"type", type_name(option.type)},
          {"placeholder", option.placeholder},
          {"help", option.help},
          {"default", option.default_text},
          {"repeats", option.arity == Option::Arity::many},
          {"positional", option.is_positional},
          {"required", option.is_required},
          {"written", option.is_output}};
}

Json describe(const CommandInfo& info) {
  const Invocation invocation(info);
  Json options = Json::array();
  for (const Option& option : invocation.options.all()) options.push_back(describe(option));
  return {{"summary", info.summary},
          {"ranks", info.execution != Execution::one_rank},
          {"resumable", info.execution == Execution::resumable},
          {"options", std::move(options)}};
}

}  // namespace

std::string program_description() {
  Json program{{"version", version()}};
  for (const CommandInfo& info : commands())
    program["commands"][std::string(info.name)] = describe(info);
  return program.dump() + '\n';
}

}  // namespace sigweave::app
