#include "cluster/communicator.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>

#include "cluster/transport.hpp"

namespace sigweave::cluster {
namespace {

class SerialTransport final : public Transport {
 public:
  int rank() const override { return 0; }
  int size() const override { return 1; }
  void send(int, Tag tag, Bytes bytes) override { mail_[tag].push_back(std::move(bytes)); }
  std::optional<Message> poll(std::optional<int>, Tag tag) override {
    std::deque<Bytes>& waiting = mail_[tag];
    if (waiting.empty()) return std::nullopt;
    Message message{0, std::move(waiting.front())};
    waiting.pop_front();
    return message;
  }
  bool all_sent() override { return true; }
  std::shared_ptr<Transport> split(int) override { return std::make_shared<SerialTransport>(); }

 private:
  std::map<Tag, std::deque<Bytes>> mail_;
};

Bytes await(Transport& transport, int from, Tag tag) {
  std::optional<Message> message;
  wait_until([&] { return (message = transport.poll(from, tag)).has_value(); });
  return std::move(message->bytes);
}

}  // namespace

Communicator::Communicator() : transport_(std::make_shared<SerialTransport>()) {}

int Communicator::rank() const { return transport_->rank(); }
int Communicator::size() const { return transport_->size(); }

void Communicator::send_bytes(int to, Bytes bytes) const {
  transport_->send(to, Tag::direct, std::move(bytes));
}

Bytes Communicator::receive_bytes(int from) const { return await(*transport_, from, Tag::direct); }

std::optional<Message> Communicator::poll() const {
  return transport_->poll(std::nullopt, Tag::direct);
}

void Communicator::flush() const {
  wait_until([&] { return transport_->all_sent(); });
}

// The collectives are made of messages because one of MPI's cannot be abandoned when a rank fails.
// This is a binomial tree: a rank hears from the rank that lacks its highest bit.
Bytes Communicator::broadcast_bytes(Bytes bytes) const {
  const int highest = static_cast<int>(std::bit_floor(static_cast<unsigned>(rank())));
  if (!is_root()) bytes = await(*transport_, rank() - highest, Tag::collective);
  for (int step = std::max(2 * highest, 1); rank() + step < size(); step *= 2) {
    transport_->send(rank() + step, Tag::collective, bytes);
  }
  flush();
  return bytes;
}

std::vector<Bytes> Communicator::gather_bytes(Bytes bytes) const {
  std::vector<Bytes> parts;
  if (is_root()) {
    parts.push_back(std::move(bytes));
    for (int from = 1; from < size(); ++from) {
      parts.push_back(await(*transport_, from, Tag::collective));
    }
  } else {
    transport_->send(0, Tag::collective, std::move(bytes));
    flush();
  }
  return parts;
}

bool Communicator::any(bool condition) const {
  return broadcast(std::ranges::contains(gather(int{condition}), 1));
}

Communicator Communicator::split(int group) const {
  any(false);  // MPI's split blocks, so first see that every rank has come this far
  return Communicator(transport_->split(group));
}

}  // namespace sigweave::cluster
