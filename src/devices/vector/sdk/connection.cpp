#include "devices/vector/sdk/connection.hpp"

#ifdef TROUPE_HAS_GRPC

#include <grpc/support/log.h>
#include <grpcpp/alarm.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/security/credentials.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <deque>
#include <map>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "devices/address.hpp"

namespace troupe::devices::vector {
namespace {

constexpr std::string_view service = "/Anki.Vector.external_interface.ExternalInterface/";

gpr_timespec in(Time delay) {
  return gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC), gpr_time_from_micros(delay.us, GPR_TIMESPAN));
}

std::shared_ptr<grpc::Channel> channel_to(const Login& login) {
  grpc::ChannelArguments arguments;
  arguments.SetSslTargetNameOverride(login.robot.name);
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_SERVICE_CONFIG_DISABLE_RESOLUTION, 1);
  // Otherwise an earlier connection's failure would still be held against the robot.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  return grpc::CreateCustomChannel("dns:///" + authority_of(login.robot.host, login.port),
                                   grpc::SslCredentials({.pem_root_certs = login.certificate_pem}),
                                   arguments);
}

std::string text_of(const grpc::ByteBuffer& buffer) {
  grpc::Slice slice;
  if (!buffer.DumpToSingleSlice(&slice).ok()) return {};
  return {slice.begin(), slice.end()};
}

Ending::Kind kind_of(const grpc::Status& status) {
  // gRPC has no code for a failed handshake.
  if (status.error_code() == grpc::UNAVAILABLE &&
      lower_case(status.error_message()).find("certificate") != std::string::npos)
    return Ending::Kind::wrong_certificate;
  switch (status.error_code()) {
    case grpc::OK: return Ending::Kind::done;
    case grpc::UNAUTHENTICATED: return Ending::Kind::wrong_token;
    case grpc::DEADLINE_EXCEEDED: return Ending::Kind::timed_out;
    case grpc::CANCELLED:
    case grpc::UNAVAILABLE: return Ending::Kind::unreachable;
    default: return Ending::Kind::refused;
  }
}

/// On the wire, a call with one request is a stream with one message, so all calls are streams here.
class GrpcConnection final : public Connection {
 public:
  explicit GrpcConnection(const Login& login)
      : authorization_("Bearer " + login.robot.token), stub_(channel_to(login)), thread_([this] { run(); }) {}

  ~GrpcConnection() override {
    post([this] {
      is_closing_ = true;
      for (const auto& [id, stream] : streams_) stream->context.TryCancel();
    });
    thread_.join();
    queue_.Shutdown();
    void* tag = nullptr;
    for (bool ok = false; queue_.Next(&tag, &ok);) {
    }
  }

  CallId start(Call call) override {
    const CallId id = ++last_id_;
    post([this, id, call = std::move(call)]() mutable { begin(id, std::move(call)); });
    return id;
  }

  void write(CallId call, std::string message, bool is_last) override {
    post([this, call, message = std::move(message), is_last]() mutable {
      const auto found = streams_.find(call);
      if (found == streams_.end() || !found->second->call.is_stream) return;
      found->second->call.is_stream = !is_last;
      found->second->outbox.push_back(std::move(message));
      write_next(found->second);
    });
  }

  void after(Time delay, std::function<void()> action) override {
    const auto alarm = std::make_shared<grpc::Alarm>();
    // The alarm may go off, and its handler be destroyed, before `Set` returns.
    alarm->Set(&queue_, in(delay), when([this, alarm, action = std::move(action)](bool /*ok*/) {
      if (!is_closing_) action();
    }));
  }

 private:
  using Handler = std::function<void(bool ok)>;

  struct Stream {
    CallId id = 0;
    Call call;
    grpc::ClientContext context;
    std::unique_ptr<grpc::GenericClientAsyncReaderWriter> rpc;
    std::deque<std::string> outbox;
    bool can_write = false;
    bool is_ending = false;
    grpc::ByteBuffer inbox;
    grpc::Status status;
  };
  using SharedStream = std::shared_ptr<Stream>;

  /// A tag for the completion queue, which owns it until `run` takes it back. TSan cannot see inside the
  /// queue, so the count is changed where it shows that order too.
  void* when(Handler handler) {
    auto* tag = new Handler(std::move(handler));
    ++awaited_;
    return tag;
  }

  void run() {
    void* tag = nullptr;
    for (bool ok = false; (!is_closing_ || awaited_ > 0) && queue_.Next(&tag, &ok);) {
      --awaited_;
      (*std::unique_ptr<Handler>(static_cast<Handler*>(tag)))(ok);
    }
  }

  /// Alarms keep no order, so the jobs have a queue of their own.
  void post(std::function<void()> job) {
    {
      const std::scoped_lock lock(jobs_mutex_);
      jobs_.push_back(std::move(job));
    }
    after({}, [this] {
      std::unique_lock lock(jobs_mutex_);
      const std::function<void()> next = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      next();
    });
  }

  void begin(CallId id, Call call) {
    const SharedStream stream = streams_[id] = std::make_shared<Stream>();
    stream->id = id;
    stream->outbox.push_back(std::move(call.request));
    stream->context.AddMetadata("authorization", authorization_);
    if (call.timeout) stream->context.set_deadline(in(*call.timeout));
    stream->rpc = stub_.PrepareCall(&stream->context, std::string(service).append(call.method), &queue_);
    stream->call = std::move(call);
    stream->rpc->StartCall(when([this, stream](bool ok) {
      if (!ok) return end(stream);
      stream->can_write = true;
      write_next(stream);
      read_next(stream);
    }));
  }

  void write_next(const SharedStream& stream) {
    if (!stream->can_write || stream->is_ending || stream->outbox.empty()) return;
    stream->can_write = false;
    const grpc::Slice slice(stream->outbox.front());
    stream->outbox.pop_front();
    grpc::WriteOptions options;
    if (!stream->call.is_stream && stream->outbox.empty()) options.set_last_message();
    stream->rpc->Write(grpc::ByteBuffer(&slice, 1), options, when([this, stream](bool ok) {
                         stream->can_write = ok;
                         write_next(stream);
                       }));
  }

  void read_next(const SharedStream& stream) {
    stream->rpc->Read(&stream->inbox, when([this, stream](bool ok) {
      if (!ok) return end(stream);
      if (!is_closing_) stream->call.on_message(text_of(stream->inbox));
      read_next(stream);
    }));
  }

  void end(const SharedStream& stream) {
    stream->is_ending = true;
    stream->rpc->Finish(&stream->status, when([this, stream](bool /*ok*/) {
      streams_.erase(stream->id);
      if (!is_closing_) stream->call.on_end({kind_of(stream->status), stream->status.error_message()});
    }));
  }

  const std::string authorization_;
  grpc::CompletionQueue queue_;
  grpc::GenericStub stub_;
  std::atomic<CallId> last_id_ = 0;
  std::atomic<int> awaited_ = 0;
  std::mutex jobs_mutex_;
  std::deque<std::function<void()>> jobs_;
  // Only the thread touches these two.
  std::map<CallId, SharedStream> streams_;
  bool is_closing_ = false;
  std::thread thread_;
};

}  // namespace

Result<void> require_grpc() {
  return {};
}

Result<std::unique_ptr<Connection>> connect(const Login& login) {
  // gRPC's log would only repeat our own errors, in its terms.
  if (std::getenv("GRPC_VERBOSITY") == nullptr) gpr_set_log_function([](gpr_log_func_args* /*line*/) {});
  return std::make_unique<GrpcConnection>(login);
}

}  // namespace troupe::devices::vector

#else

namespace troupe::devices::vector {

Result<void> require_grpc() {
  return failure("", "this Troupe was built without gRPC, which the robot's SDK needs",
                 "start it with ./run, or install libgrpc++-dev and build with -DTROUPE_GRPC=ON");
}

Result<std::unique_ptr<Connection>> connect(const Login& /*login*/) {
  return failure(require_grpc().error());
}

}  // namespace troupe::devices::vector

#endif
