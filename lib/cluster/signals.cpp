#include "cluster/signals.hpp"

#include <atomic>
#include <csignal>

namespace sigweave::cluster {
namespace {

std::atomic<bool> requested = false;

}  // namespace

void catch_stop_signals() {
  for (const int signal : {SIGUSR1, SIGTERM, SIGINT}) {
    struct sigaction action{};
    action.sa_handler = [](int) { requested = true; };
    action.sa_flags = SA_RESTART | (signal == SIGINT ? SA_RESETHAND : 0);
    sigaction(signal, &action, nullptr);
  }
}

bool stop_requested() { return requested; }

}  // namespace sigweave::cluster
