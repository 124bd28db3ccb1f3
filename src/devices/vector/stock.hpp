#pragma once

#include "devices/device.hpp"
#include "devices/vector/sdk/session.hpp"

namespace troupe::devices::vector {

/// Any Vector, driven live over its SDK.
extern const Kind stock_kind;

/// The programme's body must be Vector's.
std::unique_ptr<Device> open_stock(std::unique_ptr<Session> session, const Programme& programme);

/// One line for each of the user's robots, with `remark` after its name and address.
std::vector<Listing> list_robots(std::string_view kind, std::string_view remark, Report& report);

}  // namespace troupe::devices::vector
