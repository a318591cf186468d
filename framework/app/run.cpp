#include <lamina/app/commands.hpp>
#include <lamina/app/run.hpp>
#include <lamina/app/subject.hpp>
#include <lamina/base/error.hpp>
#include <lamina/base/inputs.hpp>
#include <lamina/base/log.hpp>
#include <lamina/platform/process.hpp>
#include <lamina/platform/window.hpp>

namespace lamina {
namespace {

// With no command.
void open_showcase(Options options) {
    if (has_display()) return view(options);
    options.output = unused_name("lamina.png").string();
    render(options);
    fmt::print("There is no display, so {} was drawn into {}\n",
               options.input == showcase ? "the showcase" : options.input,
               std::filesystem::absolute(options.output).string());
}

void dispatch(Options options) {
    const std::map<std::string, std::function<void(const Options&)>> commands{
        {"", open_showcase}, {"demos", list_demos}, {"passes", list_passes}, {"info", show_info},
        {"view", view},      {"render", render},    {"bench", bench},        {"graph", show_graph},
        {"study", study},    {"diff", diff},        {"new", start_new}};
    if (options.input.empty() && (options.command.empty() || options.command == "view"))
        options.input = default_input();
    commands.at(options.command)(options);
    enforce_strictness(options);
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
}

} // namespace

int run(int argc, const char* const* argv) {
    const auto fail = [](std::string_view message, int status) {
        log::write(log::Level::error, message);
        return status;
    };
    survive_file_size_limit();
    const InputGuard guard;
    try {
        if (std::optional<Options> options = parse_options(argc, argv)) dispatch(std::move(*options));
        return 0;
    } catch (const UsageError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}

} // namespace lamina
