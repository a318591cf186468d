#pragma once

#include <lamina/base/error.hpp>
#include <lamina/base/files.hpp>

#include <gmock/gmock.h>

namespace lamina::test {

using testing::AllOf;
using testing::HasSubstr;

// An empty folder that lasts as long as this does.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::string operator/(const std::string& name) const { return (folder_ / name).string(); }

    // Returns the file's path.
    std::string write(const std::string& name, std::string_view contents) const;

private:
    Path folder_;
};

// The text of the Error that `action` throws, or a text that says it threw none.
std::string error_of(const std::function<void()>& action);

// What `action` writes to the log.
std::string log_of(const std::function<void()>& action);

// A file of the third-party test data, which lies outside the repository.
Path shared_data(const std::string& name);

#define SKIP_WITHOUT(path)                                                                                             \
    if (!std::filesystem::exists(path)) GTEST_SKIP() << (path) << " is not here"

} // namespace lamina::test
