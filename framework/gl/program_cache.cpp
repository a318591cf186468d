#include <lamina/base/inputs.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/gl/program_cache.hpp>

#include <algorithm>
#include <cstring>

namespace lamina::gl {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_entries = 1024;

struct Header {
    uint64_t format;
    uint64_t checksum;
};

uint64_t hash(std::string_view bytes) {
    return std::hash<std::string_view>{}(bytes);
}

std::string entry_name(const ProgramSource& source) {
    std::string key = driver().description() + (source.relays_uniforms ? " relayed" : "");
    for (const ShaderSource& stage : source.stages)
        key.append(extension_of(stage.stage())).append(stage.text());
    for (const std::string& output : source.outputs)
        key.append(output).push_back(',');
    return fmt::format("{:016x}.program", hash(key));
}

ProgramBinary load(const Path& file) try {
    const std::string bytes = read_file(file);
    Header header{};
    if (bytes.size() < sizeof header) return {};
    std::memcpy(&header, bytes.data(), sizeof header);
    ProgramBinary binary{static_cast<unsigned>(header.format), bytes.substr(sizeof header)};
    return header.checksum == hash(binary.bytes) + header.format ? binary : ProgramBinary{};
} catch (const std::runtime_error&) {
    return {};
}

// Editing shaders would otherwise fill the folder for ever.
void drop_older_half_if_full(const Path& folder) {
    std::vector<fs::directory_entry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (entry.path().extension() == ".program") entries.push_back(entry);
    if (entries.size() < max_entries) return;
    std::ranges::sort(entries, {}, [](const fs::directory_entry& entry) { return entry.last_write_time(); });
    for (size_t i = 0; i < entries.size() / 2; ++i)
        fs::remove(entries[i]);
}

void store(const Path& file, const ProgramBinary& binary) try {
    fs::create_directories(file.parent_path());
    drop_older_half_if_full(file.parent_path());
    const Header header{binary.format, hash(binary.bytes) + binary.format};
    write_file(file, std::string(reinterpret_cast<const char*>(&header), sizeof header) + binary.bytes);
} catch (const std::runtime_error&) {
    return; // the next run compiles again
}

} // namespace

Program cached_program(ProgramSource source, const Path& folder) {
    if (folder.empty() || !driver().has_program_binaries) return Program(std::move(source));
    const Path file = folder / entry_name(source);
    const ProgramBinary binary = load(file);
    allow_replacing(file); // it is no input of the user's
    Program program(std::move(source), binary);
    if (!program.came_from_binary()) store(file, program.binary());
    return program;
}

} // namespace lamina::gl
