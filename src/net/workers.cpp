#include "net/workers.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/prefetch.hpp"

namespace troupe::net {

using world::Parting;
using world::op::Disconnect;

Workers::Workers(const NodeOptions& options, world::World& world, const Logins& logins, EventLoop& loop,
                 const WorldClock& clock, const std::unique_ptr<Keeper>& keeper)
    : options_(options),
      world_(world),
      logins_(logins),
      keeper_(keeper),
      setting_{*this, loop, clock, options.limits},
      bundle_(to_compact_text(schema::bundle_of(*options.schema))) {}

void Workers::open(std::shared_ptr<WebSocket> socket, const std::string& address) {
  auto session = std::make_shared<Session>(setting_, std::move(socket));
  strangers_[session.get()] = {session, address};
  session->start();
}

void Workers::tick(Clock::time_point now) {
  for (const auto& [address, stranger] : strangers_) {
    if (auto why = stranger.session->overrun(now)) due_.push_back({stranger.session, std::move(*why)});
  }
  for (auto& [key, member] : members_) {
    if (auto why = member.session->overrun(now)) due_.push_back({member.session, std::move(*why)});
    // Half a tick tells the last tick's frame from one that has only just been sent.
    const bool is_congested = time_of(member.session->socket().lag(now)) > options_.settings.tick / 2;
    if (std::exchange(member.is_congested, is_congested) != is_congested)
      world_.set_congested(key, is_congested);
  }
  end_those_due();
  world_.tick(setting_.clock.at(now), *this);
  send_batch();
  end_those_due();
}

void Workers::end_each(const std::function<bool(const Member&)>& is_chosen, const Disconnect& why) {
  for (const auto& [key, member] : members_) {
    if (is_chosen(member)) due_.push_back({member.session, why});
  }
  end_those_due();
}

void Workers::end_revoked(std::string_view fingerprint) {
  // One that the world has dismissed already hears why at the next tick.
  const auto is_revoked = [&](const Member& member) {
    return member.pass.token.rests_on(fingerprint) && world_.login_of(member.id) != nullptr;
  };
  end_each(is_revoked, {Parting::refused, "the token has been revoked"});
}

void Workers::set_other_nodes(std::vector<std::string> urls) {
  if (urls == other_nodes_.urls) return;
  other_nodes_.urls = std::move(urls);
  for (const auto& [key, member] : members_) member.session->send(other_nodes_);
}

std::function<bool()> Workers::end_all(const Disconnect& why) {
  for (const auto& [address, stranger] : strangers_) due_.push_back({stranger.session, why});
  for (const auto& [key, member] : members_) due_.push_back({member.session, why});
  std::vector<std::weak_ptr<Session>> closing;
  for (const Ending& ending : due_) closing.push_back(ending.session);
  end_those_due();
  // A session lives until the read that it waits on ends, which is when its socket closes.
  return [closing] {
    return std::all_of(closing.begin(), closing.end(), [](const auto& each) { return each.expired(); });
  };
}

const Member* Workers::find(std::string_view id) const {
  const auto found = key_of_id_.find(id);
  return found == key_of_id_.end() ? nullptr : &members_.at(found->second);
}

std::optional<std::string> Workers::no_room_for_guest(const std::string& address, bool is_invited) const {
  const GuestPolicy policy = options_.guests.value_or(GuestPolicy{});
  if (guest_count_ >= policy.most)
    return fmt::format("the world is full: its limit of guests is {}", policy.most);
  const auto neighbours = uninvited_from_.find(address);
  if (is_invited || neighbours == uninvited_from_.end() || neighbours->second < policy.most_per_address)
    return std::nullopt;
  return fmt::format("the world's limit of guests from one address is {}", policy.most_per_address);
}

void Workers::greet(Session& session, const world::Hello& hello) {
  if (is_frozen_) return end(session, {Parting::shutdown, "the world is stopping"});
  if (const auto reason = keeper_->why_closed()) return end(session, {Parting::shutdown, *reason});
  if (hello.version < world::protocol_version)
    return end(session,
               {Parting::bad_message, fmt::format("there is no version {} of the protocol", hello.version)});
  Result<Pass> pass = logins_.admit(hello.token);
  if (!pass) return end(session, {Parting::refused, pass.error().cause});
  if (const auto why = join(session, std::move(*pass), hello)) return end(session, *why);
  for (std::size_t start = 0; hello.wants_schema && start < bundle_.size(); start += limits::value_bytes)
    session.send(world::SchemaPart{bundle_.substr(start, limits::value_bytes)});
  if (!other_nodes_.urls.empty()) session.send(other_nodes_);
}

std::optional<Disconnect> Workers::make_room(const Pass& pass, const std::string& id,
                                             const std::string& address) {
  if (const Member* earlier = find(id))
    end(*earlier->session, {Parting::replaced, "another connection has taken this worker's id"});
  if (members_.size() >= options_.limits.workers)
    return Disconnect{Parting::full, fmt::format("the world is full, with {} workers", members_.size())};
  if (!pass.is_guest()) return std::nullopt;
  const std::optional<std::string> reason = no_room_for_guest(address, !pass.is_uninvited_guest());
  return reason ? std::optional(Disconnect{Parting::full, *reason}) : std::nullopt;
}

std::optional<Disconnect> Workers::join(Session& session, Pass pass, const world::Hello& hello) {
  const Time now = setting_.clock.now();
  const std::string address = strangers_.at(&session).address;
  if (const auto admitted = logins_.admit_uninvited(address, now); !admitted && pass.is_uninvited_guest())
    return Disconnect{Parting::refused, admitted.error().cause};
  std::shared_ptr<Budget> budget = budgets_.take(pass, now);
  if (!budget) {  // As `full`, since clients try again after that.
    return Disconnect{Parting::full,
                      fmt::format("it has come too often: its limit of Hellos in a minute is {}",
                                  pass.type.limits.hellos_per_minute)};
  }

  const Claims& claims = pass.token.claims;
  const world::Login login{.id = claims.id.empty() ? new_worker_id(claims.type) : claims.id,
                           .type = claims.type,
                           .attributes = claims.attributes,
                           .permissions = pass.type.permissions,
                           .wants_exact_positions = hello.wants_exact_positions,
                           .quotas = pass.type.limits.quotas,
                           .voucher = voucher_of(pass.token)};
  if (auto why = make_room(pass, login.id, address)) return why;
  const Result<schema::EntityId> avatar = pass.is_guest() ? create_avatar(login, claims) : 0;
  if (!avatar) return Disconnect{Parting::refused, avatar.error().cause};

  const world::WorkerKey key = world_.join(login, now);
  if (*avatar != 0) world_.tether(*avatar, key);
  session.admit(pass.type.limits, std::move(budget));
  guest_count_ += pass.is_guest() ? 1 : 0;
  if (pass.is_uninvited_guest()) ++uninvited_from_[address];
  key_of_id_[login.id] = key;
  key_of_session_[&session] = key;
  Stranger stranger = std::move(strangers_.extract(&session).mapped());
  members_[key] = {key, login.id, std::move(stranger.address), std::move(pass), std::move(stranger.session)};
  return std::nullopt;
}

Result<schema::EntityId> Workers::create_avatar(const world::Login& login, const Claims& claims) {
  if (!options_.guest_entity) return 0;
  Result<schema::Entity> entity = options_.guest_entity(login, {claims.name, claims.avatar});
  if (!entity) return failure(entity.error());
  entity->components.erase(world::component::persistence);  // A crash must not leave it behind.
  return world_.create(std::move(*entity));
}

void Workers::handle(Session& session, world::Request request, Time now) {
  if (!is_frozen_) world_.handle(key_of_session_.at(&session), std::move(request), now);
}

bool Workers::was_asked_for(Session& session, const world::request::Answer& answer) {
  Member& member = members_.at(key_of_session_.at(&session));
  // A caller chooses the timeout, and so can make any answer late.
  if (!world_.awaits(member.key, answer) && member.answers >= world_.commands_given(member.key)) return false;
  ++member.answers;
  return true;
}

void Workers::end(Session& session, const Disconnect& why) {
  const std::shared_ptr<Session> kept = session.shared_from_this();
  if (const auto entry = key_of_session_.extract(&session)) {
    const Member member = std::move(members_.extract(entry.mapped()).mapped());
    key_of_id_.erase(member.id);
    guest_count_ -= member.pass.is_guest() ? 1 : 0;
    if (member.pass.is_uninvited_guest() && --uninvited_from_[member.address] == 0)
      uninvited_from_.erase(member.address);
    world_.leave(member.key);
  } else if (strangers_.erase(&session) == 0) {
    return;
  }
  ++partings_[why.parting];
  session.close(why);
}

void Workers::send(world::WorkerKey worker, std::string_view frame) {
  constexpr std::size_t most_batch_bytes = 256 << 10;  // It should stay in the cache.
  const auto found = members_.find(worker);
  if (found == members_.end()) return;
  prefetch(found->second.session.get(), sizeof(Session));
  batch_bytes_ += frame;
  batch_.emplace_back(found->second.session.get(), frame.size());
  if (batch_bytes_.size() > most_batch_bytes) send_batch();
}

void Workers::send_batch() {
  std::string_view rest = batch_bytes_;
  for (const auto& [session, size] : batch_) {
    session->send(rest.substr(0, size));
    rest.remove_prefix(size);
  }
  batch_.clear();
  batch_bytes_.clear();
}

void Workers::dismiss(world::WorkerKey worker, const Disconnect& why) {
  if (const auto found = members_.find(worker); found != members_.end())
    due_.push_back({found->second.session, why});
}

void Workers::end_those_due() {
  for (const Ending& ending : std::exchange(due_, {})) end(*ending.session, ending.why);
}

}  // namespace troupe::net
