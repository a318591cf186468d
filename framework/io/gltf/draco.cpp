#include <lamina/io/gltf/draco.hpp>

#include <draco/compression/decode.h>

namespace lamina::gltf {
namespace {

constexpr const char* draco_extension = "KHR_draco_mesh_compression";

int component_type_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16: return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32:
    case draco::DT_UINT32: return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32: return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default: throw Error("its Draco data has a type that glTF lacks");
    }
}

// A value for each point.
std::string values_of(const draco::PointAttribute& attribute, uint32_t points) {
    const auto size = static_cast<size_t>(attribute.byte_stride());
    if (size == 0 || (!attribute.is_mapping_identity() && attribute.indices_map_size() < points))
        throw Error("its Draco data is damaged");
    std::string bytes;
    for (uint32_t point = 0; point < points; ++point) {
        const draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute.size()) throw Error("its Draco data is damaged");
        bytes.append(reinterpret_cast<const char*>(attribute.GetAddress(value)), size);
    }
    return bytes;
}

std::vector<uint32_t> triangles_of(const draco::Mesh& mesh) {
    std::vector<uint32_t> corners;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face)
        for (const draco::PointIndex& corner : mesh.face(face))
            corners.push_back(corner.value());
    return corners;
}

} // namespace

DracoPrimitive decode_draco(const Document& document, const tinygltf::Primitive& primitive) {
    DracoPrimitive decoded;
    if (!primitive.extensions.contains(draco_extension)) return decoded;
    const std::string_view bytes =
        item(document.view_bytes, property(primitive.extensions, draco_extension, "bufferView").GetNumberAsInt(),
             "buffer view");
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto result = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!result.ok()) throw Error("its Draco data is damaged: {}", result.status().error_msg_string());
    const draco::PointCloud& points = *result.value();
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&points)) decoded.triangles = triangles_of(*mesh);

    const tinygltf::Value& ids = property(primitive.extensions, draco_extension, "attributes");
    for (const auto& [name, accessor] : primitive.attributes) {
        if (!ids.Has(name)) continue;
        const draco::PointAttribute* attribute =
            points.GetAttributeByUniqueId(static_cast<uint32_t>(ids.Get(name).GetNumberAsInt()));
        if (attribute == nullptr) throw Error("its Draco data lacks {}", name);
        const int type = component_type_of(attribute->data_type());
        decoded.attributes.try_emplace(name, decoded.storage.emplace_back(values_of(*attribute, points.num_points())),
                                       type, attribute->num_components(),
                                       item(document.accessors, accessor, "accessor").normalized);
    }
    return decoded;
}

} // namespace lamina::gltf
