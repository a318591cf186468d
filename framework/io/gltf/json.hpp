#pragma once

#include <string>
#include <vector>

namespace lamina::gltf {

// A buffer or an image, as the JSON names it.
struct Reference {
    std::string uri;
    size_t length = 0; // of a buffer
    int view = -1;     // of an image
};

// A glTF file's JSON, checked and made fit for tinygltf 2.7, which skips a value of the wrong type without a word and
// refuses many a valid buffer, image and accessor.
struct CheckedJson {
    std::string text; // has no buffers or images, and a last, empty buffer view for the accessors that had none
    std::vector<Reference> buffers;
    std::vector<Reference> images;
};

// Throws if it isn't glTF 2, or requires an extension that lamina doesn't know.
CheckedJson check_json(std::string_view text);

bool is_known_extension(std::string_view name);

} // namespace lamina::gltf
