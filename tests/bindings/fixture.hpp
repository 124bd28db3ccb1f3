#pragma once

#include <memory>
#include <string>

#include "support/support.hpp"
#include "troupe.h"

namespace troupe::test {

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

class WithMessages : public testing::Test {
 protected:
  [[nodiscard]] std::string said() const { return troupe_messages_text(messages.get()); }

  Owned<troupe_messages> messages{troupe_messages_new(), troupe_messages_free};
};

}  // namespace troupe::test
