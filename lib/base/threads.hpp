#pragma once

#include <cstddef>
#include <exception>
#include <vector>

// OpenMP loops from which an exception reaches the caller.

namespace sigweave {

/// Keeps an exception from any of the threads that share it.
class Failure {
 public:
  template <class Work>
  void guard(const Work& work) noexcept {
    try {
      work();
    } catch (...) {
#pragma omp critical(sigweave_failure)
      caught_ = std::current_exception();
    }
  }
  void rethrow() const {
    if (caught_) std::rethrow_exception(caught_);
  }

 private:
  std::exception_ptr caught_;
};

/// work(0) to work(count - 1), on this process's threads.
template <class Work>
void in_parallel(std::size_t count, const Work& work) {
  Failure failure;
#pragma omp parallel for schedule(dynamic)
  for (std::size_t i = 0; i < count; ++i) failure.guard([&] { work(i); });
  failure.rethrow();
}

/// The same, keeping each item's result.
template <class Item>
auto on_threads(std::size_t count, const Item& item) {
  std::vector<decltype(item(0))> items(count);
  in_parallel(count, [&](std::size_t i) { items[i] = item(i); });
  return items;
}

/// work(0) to work(count - 1) as tasks, with which the team's idle threads help.
template <class Work>
void in_tasks(std::size_t count, const Work& work) {
  Failure failure;
  // libgomp runs a loop of over 64 tasks a thread on one thread.
#pragma omp taskloop default(shared) num_tasks(32) if (count > 1)
  for (std::size_t i = 0; i < count; ++i) failure.guard([&] { work(i); });
  failure.rethrow();
}

}  // namespace sigweave
