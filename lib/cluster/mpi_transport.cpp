#include "cluster/mpi_transport.hpp"

#include <mpi.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <limits>
#include <stdexcept>
#include <utility>

#include "cluster/transport.hpp"

// MPI's default handler ends the job on any error in these calls, so their results are not read.

namespace sigweave::cluster {
namespace {

/// Beside the values of Tag, and only on MPI_COMM_WORLD.
constexpr int failure_tag = 100;

struct Outgoing {
  Bytes bytes;
  MPI_Request request = MPI_REQUEST_NULL;
};

/// MPI reads a buffer until its send completes, which may be after its sender has thrown.
std::deque<Outgoing> outbox;

bool completed(MPI_Request& request) {
  int done = 0;
  MPI_Test(&request, &done, MPI_STATUS_IGNORE);
  return done != 0;
}

bool drain_outbox() {
  while (!outbox.empty() && completed(outbox.front().request)) outbox.pop_front();
  return outbox.empty();
}

void post(MPI_Comm group, int to, int tag, Bytes bytes) {
  if (bytes.size() > std::numeric_limits<int>::max()) {
    throw std::length_error("a message between ranks is over the limit of 2 GB");
  }
  Outgoing& message = outbox.emplace_back(Outgoing{std::move(bytes)});
  MPI_Isend(message.bytes.data(), static_cast<int>(message.bytes.size()), MPI_BYTE, to, tag, group,
            &message.request);
  drain_outbox();
}

std::optional<Message> fetch(MPI_Comm group, int from, int tag) {
  int arrived = 0;
  MPI_Status status;
  MPI_Iprobe(from, tag, group, &arrived, &status);
  if (arrived == 0) return std::nullopt;
  int size = 0;
  MPI_Get_count(&status, MPI_BYTE, &size);
  Message message{status.MPI_SOURCE, Bytes(static_cast<std::size_t>(size))};
  MPI_Request request = MPI_REQUEST_NULL;
  MPI_Irecv(message.bytes.data(), size, MPI_BYTE, message.from, status.MPI_TAG, group, &request);
  wait_until([&] { return completed(request); });
  return message;
}

void throw_if_failed_elsewhere() {
  if (const auto message = fetch(MPI_COMM_WORLD, MPI_ANY_SOURCE, failure_tag)) {
    throw from_bytes<Failure>(message->bytes);
  }
}

class MpiTransport final : public Transport {
 public:
  explicit MpiTransport(MPI_Comm group) : group_(group) {
    MPI_Comm_rank(group_, &rank_);
    MPI_Comm_size(group_, &size_);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;
  ~MpiTransport() override {
    if (group_ != MPI_COMM_WORLD) MPI_Comm_free(&group_);
  }

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  void send(int to, Tag tag, Bytes bytes) override {
    post(group_, to, static_cast<int>(tag), std::move(bytes));
  }

  std::optional<Message> poll(std::optional<int> from, Tag tag) override {
    throw_if_failed_elsewhere();
    return fetch(group_, from.value_or(MPI_ANY_SOURCE), static_cast<int>(tag));
  }

  bool all_sent() override {
    throw_if_failed_elsewhere();
    return drain_outbox();
  }

  std::shared_ptr<Transport> split(int group) override {
    MPI_Comm part = MPI_COMM_NULL;
    MPI_Comm_split(group_, group, rank_, &part);
    return std::make_shared<MpiTransport>(part);
  }

 private:
  MPI_Comm group_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace

#ifdef OPEN_MPI
/// Up to version 4, a build with Slurm's PMI library has the component s1 or s2 of "pmix".
bool speaks_slurm_pmi2() {
  int provided = 0, variables = 0;
  if (MPI_T_init_thread(MPI_THREAD_FUNNELED, &provided) != MPI_SUCCESS) return true;
  MPI_T_cvar_get_num(&variables);
  for (int i = 0; i < variables; ++i) {
    std::array<char, 256> text{};
    int length = text.size();
    MPI_T_cvar_get_info(i, text.data(), &length, nullptr, nullptr, nullptr, nullptr, nullptr,
                        nullptr, nullptr);
    const std::string_view name = text.data();
    if (name.starts_with("pmix_s1_") || name.starts_with("pmix_s2_")) return true;
  }
  return false;
}
std::string_view usual_slurm_interface() { return "pmix"; }
#else
bool speaks_slurm_pmi2() { return true; }
std::string_view usual_slurm_interface() { return "pmi2"; }
#endif

Communicator start_mpi() {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  return Communicator(std::make_shared<MpiTransport>(MPI_COMM_WORLD));
}

void announce(const Failure& failure) {
  const MpiTransport world(MPI_COMM_WORLD);
  const auto [first, end] = world.rank() == 0 ? std::pair(1, world.size()) : std::pair(0, 1);
  for (int to = first; to < end; ++to) post(MPI_COMM_WORLD, to, failure_tag, to_bytes(failure));
}

void finish_mpi(Status status, Ending ending) {
  using Clock = std::chrono::steady_clock;
  const bool may_abort = status != Status::done && MpiTransport(MPI_COMM_WORLD).rank() == 0;
  const auto deadline = Clock::now() + std::chrono::seconds(3);
  const auto meet = [&] {
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    wait_until([&] {
      if (may_abort && Clock::now() > deadline) MPI_Abort(MPI_COMM_WORLD, static_cast<int>(status));
      return completed(barrier);
    });
  };
  meet();
  // A stop or a failure leaves messages unread, of which UCX would warn on standard output.
  while (fetch(MPI_COMM_WORLD, MPI_ANY_SOURCE, MPI_ANY_TAG)) {
  }
  meet();
  if (ending == Ending::abort) MPI_Abort(MPI_COMM_WORLD, static_cast<int>(status));
  MPI_Finalize();
}

std::string mpi_version() {
  std::array<char, MPI_MAX_LIBRARY_VERSION_STRING> text{};
  int length = 0;
  MPI_Get_library_version(text.data(), &length);  // allowed before MPI starts
  const std::string full = text.data();
  std::string first = full.substr(0, full.find_first_of(",\n"));
  std::ranges::replace(first, '\t', ' ');
  return first;
}

}  // namespace sigweave::cluster
