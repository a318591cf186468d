#include <lamina/base/base64.hpp>
#include <lamina/base/parallel.hpp>
#include <lamina/io/gltf/buffers.hpp>
#include <lamina/scene/limits.hpp>

#include <meshoptimizer.h>

namespace lamina::gltf {
namespace {

constexpr const char* meshopt = "EXT_meshopt_compression";

bool is_data(std::string_view uri) {
    return uri.starts_with("data:");
}

std::string decode_data_uri(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const size_t start = uri.find(marker);
    if (start == std::string_view::npos) throw Error("its data URI is not base64");
    std::optional<std::string> bytes = from_base64(uri.substr(start + marker.size()));
    if (!bytes) throw Error("its data URI is damaged");
    return std::move(*bytes);
}

// Reads each buffer when a view first needs it, since one that only stands in for compressed data need not exist.
struct Buffers {
    Document& document;
    const std::vector<Reference>& references;
    std::string_view binary;
    const Path& folder;
    std::map<int, std::string_view> loaded;
    std::map<Path, std::string_view> files;

    std::string_view contents_of(const std::string& uri) {
        if (uri.empty()) return binary;
        if (is_data(uri)) return document.storage.emplace_back(decode_data_uri(uri));
        const std::optional<Path> file = find_reference(folder, uri);
        if (!file) throw Error("cannot find the file '{}'", uri);
        const auto [entry, is_new] = files.try_emplace(canonical(*file));
        if (is_new) entry->second = document.storage.emplace_back(read_file(*file));
        return entry->second;
    }

    std::string_view part(int index, size_t offset, size_t length) {
        const Reference& buffer = item(references, index, "buffer");
        if (!loaded.contains(index))
            loaded[index] = at_place(fmt::format("buffer {}", index), [&] { return contents_of(buffer.uri); });
        if (const size_t size = loaded[index].size(); size < buffer.length)
            throw Error("{} is cut short: it has {} of {} bytes",
                        buffer.uri.empty() || is_data(buffer.uri) ? fmt::format("buffer {}", index) : buffer.uri, size,
                        buffer.length);
        if (offset > buffer.length || length > buffer.length - offset)
            throw Error("it reaches past the end of its buffer");
        return loaded[index].substr(offset, length);
    }
};

struct Compressed {
    size_t view;
    std::string_view bytes;
    size_t count;
    size_t stride;
    std::string mode;
    std::string filter;
};

// The decoder takes these conditions for granted.
void validate(const Compressed& data) {
    constexpr size_t best_ratio = 64; // two bits for sixteen zeros
    const size_t stride = data.stride;
    const bool of_indices = (data.mode == "INDICES" || (data.mode == "TRIANGLES" && data.count % 3 == 0)) &&
                            (stride == 2 || stride == 4) && data.filter == "NONE";
    const bool of_attributes =
        data.mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0 &&
        (data.filter == "NONE" || data.filter == "EXPONENTIAL" || (data.filter == "OCTAHEDRAL" && stride <= 8) ||
         (data.filter == "QUATERNION" && stride == 8));
    if (!of_indices && !of_attributes)
        throw Error("{} has no mode '{}' with the filter '{}' for {} elements of {} bytes", meshopt, data.mode,
                    data.filter, data.count, stride);
    if (data.count * stride > data.bytes.size() * best_ratio)
        throw Error("{} compressed bytes cannot hold {} elements", data.bytes.size(), data.count);
}

Compressed compressed_in(const tinygltf::BufferView& view, size_t index, Buffers& buffers) {
    const auto number = [&](const char* name) { return property(view.extensions, meshopt, name).GetNumberAsInt(); };
    const auto text = [&](const char* name) {
        const tinygltf::Value& value = property(view.extensions, meshopt, name);
        return value.IsString() ? value.Get<std::string>() : "NONE";
    };
    Compressed data{index,
                    buffers.part(number("buffer"), size_t(number("byteOffset")), size_t(number("byteLength"))),
                    size_t(number("count")),
                    size_t(number("byteStride")),
                    text("mode"),
                    text("filter")};
    validate(data);
    return data;
}

std::string decompress(const Compressed& data) {
    std::string bytes(data.count * data.stride, '\0');
    using Decoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
    Decoder decode = meshopt_decodeVertexBuffer;
    if (data.mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (data.mode == "INDICES") decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), data.count, data.stride, reinterpret_cast<const unsigned char*>(data.bytes.data()),
               data.bytes.size()) != 0)
        throw Error("buffer view {}: its compressed data is damaged", data.view);
    if (data.filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), data.count, data.stride);
    if (data.filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), data.count, data.stride);
    if (data.filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), data.count, data.stride);
    return bytes;
}

} // namespace

void load_views(Document& document, const std::vector<Reference>& buffers, std::string_view binary,
                const Path& folder) {
    Buffers sources{document, buffers, binary, folder};
    std::vector<Compressed> compressed;
    size_t unpacked = 0;
    document.view_bytes.resize(document.bufferViews.size());
    for (size_t index = 0; index < document.bufferViews.size(); ++index) {
        const tinygltf::BufferView& view = document.bufferViews[index];
        at_place(fmt::format("buffer view {}", index), [&] {
            if (!view.extensions.contains(meshopt)) {
                document.view_bytes[index] = sources.part(view.buffer, view.byteOffset, view.byteLength);
                return;
            }
            const Compressed& data = compressed.emplace_back(compressed_in(view, index, sources));
            unpacked += data.count * data.stride;
        });
    }
    require_at_most(max_file_size, unpacked, "bytes of unpacked data");
    const size_t first = document.storage.size();
    document.storage.resize(first + compressed.size());
    parallel_for(compressed.size(), [&](size_t i) {
        document.view_bytes[compressed[i].view] = document.storage[first + i] = decompress(compressed[i]);
    });
}

std::vector<ImageSource> image_sources_of(const Document& document, const std::vector<Reference>& images) {
    std::vector<ImageSource> sources;
    size_t embedded = 0;
    for (const Reference& image : images) {
        ImageSource source{.name = fmt::format("image {}", sources.size())};
        at_place(std::string(source.name), [&] {
            if (image.view >= 0)
                source.bytes = item(document.view_bytes, image.view, "buffer view");
            else if (is_data(image.uri))
                source.bytes = decode_data_uri(image.uri);
            else if (!image.uri.empty())
                source.name = image.uri;
        });
        require_at_most(max_file_size, embedded += source.bytes.size(), "bytes of embedded images");
        sources.push_back(std::move(source));
    }
    return sources;
}

} // namespace lamina::gltf
