#include "support/scratch.hpp"

#include <sys/stat.h>

namespace lamina::test {
namespace {

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
    const Scratch scratch;
    const std::string file = scratch.write("picture.png", "old");
    const auto half_write = [](const Path& temporary) {
        write_file(temporary, "ne");
        throw Error("the disk is full");
    };
    EXPECT_THAT(error_of([&] { write_file(file, half_write); }), AllOf(HasSubstr(file), HasSubstr("the disk is full")));
    EXPECT_EQ(read_file(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / ""), {}), 1);
}

TEST(Files, OnlyRegularFilesAreReadOrReplaced) {
    const Scratch scratch;
    ASSERT_EQ(mkfifo((scratch / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(error_of([&] { read_file(scratch / "pipe"); }), HasSubstr("pipe: is not a regular file"));
    EXPECT_THAT(error_of([&] { write_file(scratch / "pipe", "x"); }), HasSubstr("pipe: is not a regular file"));
    EXPECT_THAT(error_of([&] { read_file(scratch / ""); }), HasSubstr("is a folder"));
    EXPECT_THAT(error_of([&] { read_file(scratch / "gone"); }), HasSubstr("gone: No such file"));
    EXPECT_THAT(error_of([&] { write_file(scratch / "a/b", "x"); }), HasSubstr("there is no folder"));
}

TEST(Files, AWriteGoesThroughALink) {
    const Scratch scratch;
    std::filesystem::create_symlink(scratch.write("real", "old"), scratch / "link");
    write_file(scratch / "link", "new");
    EXPECT_EQ(read_file(scratch / "real"), "new");
}

} // namespace
} // namespace lamina::test
