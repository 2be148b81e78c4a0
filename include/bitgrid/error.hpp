#pragma once

#include <memory>
#include <stdexcept>

#include "bitgrid/detail/message.hpp"

namespace bitgrid {

/// The base of every exception that bitgrid throws, apart from std::bad_alloc.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  explicit Error(const detail::Message& message)
      : runtime_error(message.text()), message_(std::make_shared<detail::Message>(message)) {}

  /// Not promised: what() with its file and its advice apart.
  [[nodiscard]] detail::Message internal() const { return message_ ? *message_ : what(); }

 private:
  std::shared_ptr<const detail::Message> message_;  // Shared, so that copying cannot throw.
};

/// An argument that has no meaning, such as a cell outside the grid.
class InvalidArgument : public Error {
 public:
  using Error::Error;
};

/// A result that does not fit the type that was asked for.
class Overflow : public Error {
 public:
  using Error::Error;
};

/// A file that cannot be read or written. The message names the file, the place and the cause.
class FileError : public Error {
 public:
  explicit FileError(const std::string& message, int code = 0) : Error(message), code_(code) {}
  explicit FileError(const char* message, int code = 0) : Error(message), code_(code) {}
  explicit FileError(const detail::Message& message, int code = 0) : Error(message), code_(code) {}

  /// The system's errno, or 0 if the fault is in the file's content.
  [[nodiscard]] int code() const { return code_; }

 private:
  int code_;
};

/// A progress callback returned false.
class Cancelled : public Error {
 public:
  Cancelled() : Error("cancelled") {}
};

}  // namespace bitgrid
