// What the user can ask of the workbench.
#include <lamina/app/settings_file.hpp>
#include <lamina/app/workbench/workbench.hpp>
#include <lamina/base/log.hpp>
#include <lamina/gl/driver.hpp>
#include <lamina/graph/shader_pass.hpp>
#include <lamina/io/settings.hpp>
#include <lamina/measure/report.hpp>

namespace lamina {
namespace {

bool is_pipeline_file(const std::string& file) {
    if (extension_of(file) != ".toml") return false;
    const Value root = parse_toml(read_text(file), file);
    return root.find("base") != nullptr || root.find("passes") != nullptr;
}

} // namespace

void Workbench::open(const std::string& input) {
    Options next = carries_settings(input) ? load_settings(input) : Options{.input = input};
    if (!next.reopened && self_drawing_demo(next) == nullptr) next.added = options().added;
    next.sizes = {size_};
    next.strict = launch_.strict;
    if (next.profile && next.profile != gl::driver().profile)
        announce(fmt::format("{} was made with --profile {}, which only a new window can take",
                             Path(input).filename().string(), name_of(*next.profile)));
    next.profile = launch_.profile;
    loader_.start({next});
}

void Workbench::take_file(const std::string& file) {
    attempt(action_error_, [&] {
        const std::string extension = extension_of(file);
        Options changed = rebuild_with_.value_or(options());
        if (extension == ".frag" || extension == ".comp" || is_surface_file(file)) {
            std::erase_if(changed.added,
                          [&](const AddedShader& old) { return Path(old.file).filename() == Path(file).filename(); });
            changed.added.push_back({file});
            rebuild_with_ = changed;
        } else if (is_pipeline_file(file)) {
            changed.pipelines = {file};
            rebuild_with_ = changed;
        } else if (extension == ".hdr" || extension == ".exr" || std::filesystem::is_directory(file)) {
            changed.environment = file;
            loader_.start({changed, true});
        } else {
            open(file);
        }
    });
}

void Workbench::choose_pipeline(const std::string& name) {
    rebuild_with_ = options();
    rebuild_with_->pipelines = {name};
}

void Workbench::choose_quality(const std::string& quality) {
    rebuild_with_ = options();
    rebuild_with_->quality = quality;
}

// Only where the user has left the choice open, and the pipeline has presets to choose from.
void Workbench::suit_the_driver() {
    constexpr double quick_pixels = 640 * 360;
    scale = launch_.scale.value_or(1);
    if (!gl::driver().software || scene() == nullptr || scene()->pipeline.presets.empty()) return;
    if (!options().quality.empty() && launch_.scale) return;
    if (options().quality.empty() && !options().reopened) choose_quality(qualities.front());
    if (!launch_.scale)
        scale = std::min(std::round(20 * std::sqrt(quick_pixels / static_cast<double>(area(size_)))) / 20, 1.0);
    const std::string quality = rebuild_with_.value_or(options()).quality;
    announce(fmt::format("This driver draws in software, so the window uses --quality {} --scale {}",
                         quality.empty() ? qualities.back() : quality, scale));
    log::note("{}", notice_);
}

void Workbench::add_pass(const std::string& name) {
    scene()->pipeline.enable(name);
    invalidate();
}

void Workbench::step() {
    paused = true;
    time_ = time_.value_or(0) + 1 / options().fps;
}

std::string Workbench::file_named(const std::string& extension) const {
    return unused_name(Path(title()).stem().string() + extension).string();
}

void Workbench::save_picture(const std::string& file) {
    const Options made_with = options();
    if (scene() != nullptr) {
        scene()->shot.timed = false;
        scene()->shot.observer = nullptr;
    }
    invalidate();
    save_frame(subject_->draw_finished(size_, time_, false), file, made_with);
}

void Workbench::take_screenshot() {
    const std::string file = file_named(".png");
    if (attempt(action_error_, [&] { save_picture(file); }))
        announce("Saved " + std::filesystem::absolute(file).string());
}

void Workbench::save_settings() {
    const std::string file = file_named(settings_extension);
    if (attempt(action_error_, [&] { write_file(file, settings_text(options(), file)); }))
        announce("Saved " + std::filesystem::absolute(file).string());
}

void Workbench::save_report() {
    const std::string file = file_named(".html");
    if (attempt(action_error_, [&] { write_file(file, report_as_html(benchmark.result())); }))
        announce("Saved " + std::filesystem::absolute(file).string());
}

void Workbench::find_nan() {
    const Shot& shot = scene()->shot;
    const Shot checked{
        .camera = shot.camera, .size = shot.size, .time = shot.time, .checked = true, .at_rest = shot.at_rest};
    if (attempt(action_error_, [&] { scene()->renderer.sibling().draw(scene()->pipeline, checked); }))
        announce("No step of this frame writes a NaN or an infinity.");
}

} // namespace lamina
