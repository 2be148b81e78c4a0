#pragma once

#include <string>

#include "bitgrid/detail/message.hpp"

namespace bitgrid {

/// Something that the user should know beside an answer.
struct Note {
  enum class Kind {
    note,     ///< Something was skipped, or had to be decided.
    hint,     ///< The answer is probably not to the question that was meant.
    warning,  ///< Something is wrong.
  };

  Kind kind = Kind::note;
  detail::Message internal;  ///< Not promised.

  /// Advice in it names the command's options.
  [[nodiscard]] std::string text() const { return internal.text(); }
};

}  // namespace bitgrid
