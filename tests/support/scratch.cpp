#include "support/scratch.hpp"

#include <random>

namespace lamina::test {

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() / fmt::format("lamina-test-{:08x}", std::random_device{}())) {
    create_directory(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view contents) const {
    create_directories((folder_ / name).parent_path());
    write_file(folder_ / name, contents);
    return *this / name;
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(nothing was thrown)";
}

std::string log_of(const std::function<void()>& action) {
    testing::internal::CaptureStderr();
    const std::string thrown = error_of(action);
    std::string text = testing::internal::GetCapturedStderr();
    EXPECT_EQ(thrown, error_of([] {}));
    return text;
}

Path shared_data(const std::string& name) {
    return Path(LAMINA_SOURCE).parent_path() / "shared" / "data" / name;
}

} // namespace lamina::test
