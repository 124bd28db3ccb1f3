#include "robot_sdk.hpp"

#include <grpcpp/impl/service_type.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>
#include <grpcpp/support/method_handler.h>

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <thread>

#include "robot_firmware.hpp"
#include "support/support.hpp"

namespace troupe::test {

using namespace std::chrono_literals;

Identity make_identity(const std::string& name) {
  const TemporaryFolder folder;
  const Outcome made = run_program({"openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj",
                                    "/CN=" + name, "-keyout", folder / "key", "-out", folder / "cert"});
  if (made.status != 0) throw std::runtime_error(made.err);
  return {read_bytes(folder / "cert"), read_bytes(folder / "key")};
}

const Identity& robot_identity() {
  static const Identity identity = make_identity(robot_name);
  return identity;
}

class RobotSdk::Server : public grpc::Service {
 public:
  Server(const Quirks& quirks, std::function<Time()> clock)
      : firmware(quirks), quirks_(quirks), clock_(std::move(clock)) {
    for (const char* method :
         {"ProtocolVersion", "BehaviorControl", "SetHeadAngle", "SetLiftHeight", "CancelActionByIdTag",
          "DriveWheels", "StopAllMotors", "DisplayFaceImageRGB", "ExternalAudioStreamPlayback"})
      add_method(method);
    grpc::SslServerCredentialsOptions tls;
    tls.pem_key_cert_pairs.push_back({robot_identity().key, robot_identity().certificate});
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0", grpc::SslServerCredentials(tls), &port)
                  .RegisterService(this)
                  .BuildAndStart();
  }

  /// With the robot brought up to the present.
  std::unique_lock<std::mutex> lock() {
    std::unique_lock held(mutex_);
    firmware.run_until(clock_());
    changed_.notify_all();
    return held;
  }

  void switch_off() { server_->Shutdown(std::chrono::system_clock::now()); }

  RobotFirmware firmware;
  int port = 0;
  std::atomic<bool> is_hung = false;

 private:
  using Stream = grpc::ServerReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;
  using Handler = grpc::internal::BidiStreamingHandler<Server, grpc::ByteBuffer, grpc::ByteBuffer>;

  void add_method(const std::string& method) {
    const std::string& path =
        paths_.emplace_back("/Anki.Vector.external_interface.ExternalInterface/" + method);
    const auto handle = [method](Server* self, grpc::ServerContext* context, Stream* stream) {
      return self->serve(method, *context, *stream);
    };
    AddMethod(new grpc::internal::RpcServiceMethod(path.c_str(), grpc::internal::RpcMethod::BIDI_STREAMING,
                                                   new Handler(handle, this)));
  }

  grpc::Status serve(const std::string& method, grpc::ServerContext& context, Stream& stream) {
    const auto header = context.client_metadata().find("authorization");
    if (header == context.client_metadata().end() || header->second != std::string("Bearer ") + robot_token)
      return {grpc::UNAUTHENTICATED, "bad token"};
    if (method == quirks_.failing) return {grpc::INTERNAL, std::string("trouble with ") + robot_token};

    RobotFirmware::Call call{method};
    if (const auto held = lock(); !is_hung) firmware.open(call);
    if (method == "DisplayFaceImageRGB")
      std::this_thread::sleep_for(std::chrono::microseconds(quirks_.picture_delay.us));
    std::thread reader([&] { read_requests(call, stream); });
    write_replies(call, context, stream);
    reader.join();
    const auto held = lock();
    firmware.close(call);
    return call.refusal.empty() ? grpc::Status::OK : grpc::Status(grpc::INVALID_ARGUMENT, call.refusal);
  }

  void read_requests(RobotFirmware::Call& call, Stream& stream) {
    for (grpc::ByteBuffer buffer; stream.Read(&buffer);) {
      grpc::Slice slice;
      std::ignore = buffer.DumpToSingleSlice(&slice);
      if (const auto held = lock(); !is_hung) firmware.receive(call, {slice.begin(), slice.end()});
    }
    if (const auto held = lock(); !is_hung) RobotFirmware::end_of_requests(call);
  }

  void write_replies(RobotFirmware::Call& call, grpc::ServerContext& context, Stream& stream) {
    std::unique_lock held(mutex_);
    while (!context.IsCancelled() && (is_hung || !call.is_over || !call.replies.empty())) {
      if (is_hung || call.replies.empty()) {
        changed_.wait_for(held, 2ms);
        firmware.run_until(clock_());
        continue;
      }
      const grpc::Slice slice(call.replies.front());
      call.replies.pop_front();
      held.unlock();
      stream.Write(grpc::ByteBuffer(&slice, 1));
      held.lock();
    }
  }

  Quirks quirks_;
  std::function<Time()> clock_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<std::string> paths_;
  std::unique_ptr<grpc::Server> server_;
};

RobotSdk::RobotSdk(const Quirks& quirks, std::function<Time()> clock) {
  const auto real_time = [start = std::chrono::steady_clock::now()] {
    return Time{(std::chrono::steady_clock::now() - start) / 1us};
  };
  server_ = std::make_unique<Server>(quirks, clock ? std::move(clock) : real_time);
}

RobotSdk::~RobotSdk() {
  switch_off();
}

int RobotSdk::port() const {
  return server_->port;
}

RobotState RobotSdk::state() const {
  const auto held = server_->lock();
  return server_->firmware.state();
}

void RobotSdk::wait_until(const std::function<bool(const RobotState&)>& is_true) const {
  const auto deadline = std::chrono::steady_clock::now() + 30s;
  while (true) {
    if (const auto held = server_->lock(); is_true(server_->firmware.state())) return;
    if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("the robot waited in vain");
    std::this_thread::sleep_for(200us);
  }
}

void RobotSdk::take_back_control() {
  const auto held = server_->lock();
  server_->firmware.take_back_control();
}

void RobotSdk::hang() {
  server_->is_hung = true;
}

void RobotSdk::switch_off() {
  server_->switch_off();
}

}  // namespace troupe::test
