// How far lamina's pictures of the Khronos sample models are from a path tracer's, beside Filament's. docs/fidelity.md
// has the method.
#include <lamina/app/setup.hpp>
#include <lamina/base/text.hpp>
#include <lamina/lamina.hpp>

#include <nlohmann/json.hpp>

namespace {

using namespace lamina;

constexpr const char* usage = R"(usage: lamina-fidelity DATA [--samples N] [--pipeline NAME] [--set PASS.PARAM=VALUE]
                       [--pictures FOLDER] [MODEL...]
DATA holds reference/scenarios.json and env/lightroom_14b.hdr.)";

struct Request {
    Path data;
    int samples = 1;
    std::string pipeline = "deferred";
    std::vector<std::string> settings;
    Path pictures;
    std::vector<std::string> models; // all, if there are none
};

Request parse(std::span<char*> arguments) {
    if (arguments.empty() || arguments.front()[0] == '-') throw Error("{}", usage);
    Request request{.data = arguments.front()};
    for (size_t i = 1; i < arguments.size(); ++i) {
        const std::string word = arguments[i];
        const bool has_value = i + 1 < arguments.size();
        if (word == "--samples" && has_value)
            request.samples = std::max(parse_integer(arguments[++i]), 1);
        else if (word == "--pipeline" && has_value)
            request.pipeline = arguments[++i];
        else if (word == "--set" && has_value)
            request.settings.emplace_back(arguments[++i]);
        else if (word == "--pictures" && has_value)
            request.pictures = arguments[++i];
        else if (word.starts_with('-'))
            throw Error("{}", usage);
        else
            request.models.push_back(word);
    }
    return request;
}

// What `lamina render MODEL --env ... --eye ... --target ... --fov ... --size ... -o FILE.exr` writes.
FloatImage radiance_of(const nlohmann::json& scenario, const Request& request) {
    const auto point = [&](const char* key) {
        return dvec3(scenario.at(key).at(0), scenario.at(key).at(1), scenario.at(key).at(2));
    };
    const Options options{.input = request.data / scenario.at("model").get<std::string>(),
                          .sizes = {ivec2(scenario.at("size").at(0).get<int>(), scenario.at("size").at(1).get<int>())},
                          .settings = request.settings,
                          .environment = request.data / "env/lightroom_14b.hdr",
                          .eye = point("eye"),
                          .target = point("target"),
                          .fov = scenario.at("fov").get<double>()};
    StagedScene staged = stage_input(options);
    const Pipeline pipeline = make_pipeline(request.pipeline, staged, options);
    pipeline.prepare(staged.scene);
    Shot shot{.camera = choose_camera(staged.scene, options),
              .size = options.size(),
              .output = {.raw = true},
              .at_rest = true};
    Renderer renderer(std::move(staged.scene));
    for (shot.sample = {0, request.samples}; shot.sample.index + 1 < request.samples; ++shot.sample.index)
        renderer.draw(pipeline, shot);
    return read_float_image(renderer.draw(pipeline, shot));
}

// As the references were: Stephen Hill's ACES fit, then a gamma of 2.2.
Image developed(const FloatImage& radiance) {
    const mat3 into_fit(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 out_of_fit(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    Image image{radiance.size, {}};
    for (const vec4 pixel : radiance.pixels) {
        const vec3 c = into_fit * (vec3(pixel) / 0.6f);
        const vec3 mapped = (c * (c + 0.0245786f) - 0.000090537f) / (c * (0.983729f * c + 0.4329510f) + 0.238081f);
        image.pixels.emplace_back(pow(clamp(out_of_fit * mapped, 0.f, 1.f), vec3(1 / 2.2f)) * 255.f + 0.5f, 255);
    }
    return image;
}

// The mean absolute difference in 8-bit levels, where the reference is opaque.
double error_of(const Image& image, const Image& reference) {
    if (image.size != reference.size) throw Error("the reference is not of the scenario's size");
    dvec2 sum(0);
    for (size_t i = 0; i < image.pixels.size(); ++i)
        if (reference.pixels[i].a == 255)
            sum += dvec2(dot(abs(dvec3(image.pixels[i]) - dvec3(reference.pixels[i])), dvec3(1)), 3);
    return sum.x / sum.y;
}

void run(const Request& request) {
    const auto scenarios = nlohmann::json::parse(read_text(request.data / "reference/scenarios.json"));
    const HeadlessContext context;
    std::vector<double> ours;
    std::vector<double> filaments;
    fmt::print("| model | lamina | Filament |\n|---|---|---|\n");
    for (const nlohmann::json& scenario : scenarios) {
        const std::string name = scenario.at("name");
        if (!request.models.empty() && std::ranges::count(request.models, name) == 0) continue;
        const Image image = developed(radiance_of(scenario, request));
        if (!request.pictures.empty()) {
            create_directories(request.pictures);
            save_image(request.pictures / (name + ".png"), image);
        }
        ours.push_back(error_of(image, load_image(request.data / "reference" / name / "cycles.png")));
        filaments.push_back(scenario.at("filament_error"));
        fmt::print("| {} | {:.2f} | {:.2f} |\n", name, ours.back(), filaments.back());
        std::fflush(stdout);
    }
    if (ours.empty()) throw Error("no scenario has one of those names");
    fmt::print("| **median** | {:.2f} | {:.2f} |\n\nlamina's median is {:.2f} of Filament's\n", median(ours),
               median(filaments), median(ours) / median(filaments));
}

} // namespace

int main(int count, char** arguments) try {
    run(parse(std::span(arguments, static_cast<size_t>(count)).subspan(1)));
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputs("\n", stderr);
    return 1;
}
