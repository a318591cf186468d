// Draws a glTF file with Filament, by the file's own camera and lights, and prints the time of each frame.
// Usage: filament GLTF PNG WIDTH HEIGHT FRAMES plain|post rgba16f|r11g11b10f
#include <backend/PixelBufferDescriptor.h>
#include <filament/Camera.h>
#include <filament/ColorGrading.h>
#include <filament/Engine.h>
#include <filament/IndirectLight.h>
#include <filament/LightManager.h>
#include <filament/Renderer.h>
#include <filament/Scene.h>
#include <filament/TransformManager.h>
#include <filament/View.h>
#include <filament/Viewport.h>
#include <gltfio/AssetLoader.h>
#include <gltfio/ResourceLoader.h>
#include <stb/stb_image_write.h>

#include <chrono>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using namespace filament;
using math::float3;
using math::mat4f;

constexpr int warm_up_frames = 3;
constexpr float ambient = 0.15f;

struct Job {
    std::string gltf;
    std::string png;
    uint32_t width;
    uint32_t height;
    int frames;
    bool post;
    bool packs_color;
};

// A node that sways from where the file has it.
struct Swaying {
    TransformManager::Instance node;
    mat4f rest;
    bool turns;
    bool moves;
};

// Generated materials have only the features that they need, and are faster than the ready-made ones.
gltfio::FilamentAsset& load(Engine& engine, const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    const std::vector<uint8_t> text(std::istreambuf_iterator<char>(file), {});
    gltfio::AssetLoader* loader =
        gltfio::AssetLoader::create({&engine, gltfio::createMaterialGenerator(&engine, true)});
    gltfio::FilamentAsset* asset = loader->createAssetFromJson(text.data(), static_cast<uint32_t>(text.size()));
    if (asset == nullptr || !gltfio::ResourceLoader({&engine, path.c_str(), false, false}).loadResources(asset))
        throw std::runtime_error("cannot load " + path);
    return *asset;
}

// Also lets the sun cast shadows.
std::vector<Swaying> set_up_lights(Engine& engine, const gltfio::FilamentAsset& asset) {
    TransformManager& transforms = engine.getTransformManager();
    LightManager& lights = engine.getLightManager();
    std::vector<Swaying> swaying;
    const auto add = [&](utils::Entity entity, bool turns, bool moves) {
        const TransformManager::Instance node = transforms.getInstance(entity);
        swaying.push_back({node, transforms.getTransform(node), turns, moves});
    };
    add(asset.getCameraEntities()[0], true, true);
    for (size_t i = 0; i < asset.getLightEntityCount(); ++i) {
        const LightManager::Instance light = lights.getInstance(asset.getLightEntities()[i]);
        const bool is_sun = lights.isDirectional(light);
        add(asset.getLightEntities()[i], is_sun, !is_sun);
        if (!is_sun) continue;
        LightManager::ShadowOptions shadows;
        shadows.mapSize = 2048;
        lights.setShadowCaster(light, true);
        lights.setShadowOptions(light, shadows);
    }
    return swaying;
}

void sway(TransformManager& transforms, const std::vector<Swaying>& nodes, int frame) {
    const float amount = std::sin(0.1f * static_cast<float>(frame));
    const mat4f turn = mat4f::rotation(amount * math::f::DEG_TO_RAD, float3(0, 1, 0));
    float phase = 0;
    for (const Swaying& swaying : nodes) {
        mat4f now = swaying.turns ? turn * swaying.rest : swaying.rest;
        now[3] = swaying.rest[3];
        if (swaying.moves) now[3].xyz += 0.1f * amount * float3(std::cos(phase), 0, std::sin(phase));
        transforms.setTransform(swaying.node, now);
        ++phase;
    }
}

View& make_view(Engine& engine, const gltfio::FilamentAsset& asset, const Job& job) {
    Scene& scene = *engine.createScene();
    scene.addEntities(asset.getEntities(), asset.getEntityCount());
    const float3 irradiance(ambient);
    scene.setIndirectLight(IndirectLight::Builder().irradiance(1, &irradiance).intensity(1).build(engine));

    Camera& camera = *engine.getCameraComponent(asset.getCameraEntities()[0]);
    camera.setProjection(60, static_cast<double>(job.width) / job.height, 0.1, 100); // the loader's lacks the aspect
    camera.setScaling(math::double2(1));
    camera.setExposure(1);

    View& view = *engine.createView();
    view.setScene(&scene);
    view.setCamera(&camera);
    view.setViewport({0, 0, job.width, job.height});
    view.setAntiAliasing(View::AntiAliasing::NONE);
    view.setDithering(View::Dithering::NONE);
    view.setScreenSpaceRefractionEnabled(false);
    view.setColorGrading(ColorGrading::Builder().toneMapping(ColorGrading::ToneMapping::ACES_LEGACY).build(engine));
    view.setRenderQuality({job.packs_color ? View::QualityLevel::MEDIUM : View::QualityLevel::HIGH});

    // The light grid ends where the scene does.
    const Aabb bounds = asset.getBoundingBox();
    view.setDynamicLightingOptions(1, length(bounds.center() - camera.getPosition()) + length(bounds.extent()));

    View::AmbientOcclusionOptions occlusion;
    occlusion.radius = 0.5f;
    occlusion.enabled = job.post;
    view.setAmbientOcclusionOptions(occlusion);
    View::BloomOptions bloom;
    bloom.strength = 0.04f;
    bloom.enabled = job.post;
    view.setBloomOptions(bloom);
    return view;
}

void measure(const Job& job) {
    Engine* engine = Engine::create(Engine::Backend::OPENGL);
    if (engine == nullptr) throw std::runtime_error("Filament has no OpenGL context");
    SwapChain* swap_chain = engine->createSwapChain(job.width, job.height);
    Renderer& renderer = *engine->createRenderer();
    renderer.setClearOptions({{0, 0, 0, 1}, true});
    const gltfio::FilamentAsset& asset = load(*engine, job.gltf);
    const std::vector<Swaying> swaying = set_up_lights(*engine, asset);
    const View& view = make_view(*engine, asset, job);

    // Reading pixels back makes the driver finish the frame.
    std::vector<uint8_t> pixels(size_t{4} * job.width * job.height);
    const auto draw = [&](int frame, uint32_t width, uint32_t height) {
        sway(engine->getTransformManager(), swaying, frame);
        renderer.beginFrame(swap_chain); // its advice to skip a frame is ignored
        renderer.render(&view);
        renderer.readPixels(
            0, 0, width, height,
            {pixels.data(), pixels.size(), backend::PixelDataFormat::RGBA, backend::PixelDataType::UBYTE});
        renderer.endFrame();
        engine->flushAndWait();
    };
    for (int frame = 0; frame < warm_up_frames + job.frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        draw(frame, 1, 1);
        const std::chrono::duration<double, std::milli> ms = std::chrono::steady_clock::now() - start;
        if (frame >= warm_up_frames) std::printf("\nframe %f\n", ms.count());
    }
    draw(0, job.width, job.height);
    for (size_t alpha = 3; alpha < pixels.size(); alpha += 4)
        pixels[alpha] = 255;
    if (stbi_write_png(job.png.c_str(), static_cast<int>(job.width), static_cast<int>(job.height), 4, pixels.data(),
                       0) == 0)
        throw std::runtime_error("cannot write " + job.png);
}

} // namespace

// The engine is never taken down, since the process ends with the measurement.
int main(int argc, char** argv) try {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() != 7) throw std::runtime_error("it takes seven arguments; `compare` runs it");
    const auto side = [](const std::string& word) { return static_cast<uint32_t>(std::stoul(word)); };
    measure({words[0], words[1], side(words[2]), side(words[3]), std::stoi(words[4]), words[5] == "post",
             words[6] == "r11g11b10f"});
    std::fflush(stdout);
    std::_Exit(0);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    std::_Exit(1);
}
