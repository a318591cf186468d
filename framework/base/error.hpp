#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

namespace lamina {

// Bad input or a failed run. The text is a sentence for the user: it names the file, the line and the cause.
class Error : public std::runtime_error {
public:
    template <class... Args>
    explicit Error(fmt::format_string<Args...> format, Args&&... args)
        : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

// A mistake on the command line.
class UsageError : public Error {
public:
    using Error::Error;
};

// Runs `action`, and puts `place` (a file, a line, a pass) in front of any error that it throws.
template <class Kind = Error, class Action>
auto at_place(std::string_view place, Action&& action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Kind("{}: {}", place, error.what());
    }
}

} // namespace lamina
