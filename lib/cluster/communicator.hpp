#pragma once

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/bytes.hpp"

namespace sigweave::cluster {

class Transport;

struct Message {
  int from = 0;
  Bytes bytes;
};

/// A group of ranks. Values are anything that `to_bytes` takes. Call it from the main thread only.
/// A waiting rank sleeps, and its wait throws once another rank has failed, so no rank hangs.
class Communicator {
 public:
  /// This process alone, without MPI.
  Communicator();
  explicit Communicator(std::shared_ptr<Transport> transport) : transport_(std::move(transport)) {}

  int rank() const;
  int size() const;
  bool is_root() const { return rank() == 0; }

  /// Returns at once. Messages between two ranks keep their order; a rank may send to itself.
  template <class T>
  void send(int to, const T& value) const {
    send_bytes(to, to_bytes(value));
  }
  template <class T>
  T receive(int from) const {
    return from_bytes<T>(receive_bytes(from));
  }
  /// A message that has arrived from any rank.
  std::optional<Message> poll() const;
  /// Waits until all that was sent has left. A long message moves only during a call on this class.
  void flush() const;

  // Every rank of the group must make the following calls, in the same order.

  /// The root's value, on every rank.
  template <class T>
  T broadcast(const T& value) const {
    return size() == 1 ? value : from_bytes<T>(broadcast_bytes(to_bytes(value)));
  }
  /// Runs `make` on the root alone, to read a file, say, and gives its result to every rank.
  template <class Make>
  auto share(Make make) const {
    return broadcast(is_root() ? make() : decltype(make()){});
  }
  /// Every rank's value in rank order on the root; empty on the others.
  template <class T>
  std::vector<T> gather(const T& value) const {
    std::vector<T> values;
    for (const Bytes& bytes : gather_bytes(to_bytes(value))) values.push_back(from_bytes<T>(bytes));
    return values;
  }
  /// Whether the condition holds on any rank.
  bool any(bool condition) const;
  /// The ranks that pass the same non-negative `group` as this one, in their present order.
  Communicator split(int group) const;

 private:
  void send_bytes(int to, Bytes bytes) const;
  Bytes receive_bytes(int from) const;
  Bytes broadcast_bytes(Bytes bytes) const;
  std::vector<Bytes> gather_bytes(Bytes bytes) const;

  std::shared_ptr<Transport> transport_;
};

}  // namespace sigweave::cluster
