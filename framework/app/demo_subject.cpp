#include <lamina/app/demo_subject.hpp>
#include <lamina/app/option_values.hpp>
#include <lamina/base/text.hpp>

namespace lamina {

DemoSubject::Target::Target(ivec2 size)
    : color({Format::RGBA8, size}), depth({Format::Depth32F, size}), framebuffer({&color}, &depth) {}

DemoSubject::DemoSubject(DemoType type, Options options) : type_(std::move(type)), options_(std::move(options)) {
    demo = make(options_);
}

std::unique_ptr<Demo> DemoSubject::make(const Options& options) const {
    std::unique_ptr<Demo> made = type_.make();
    for (const std::string& setting : options.settings) {
        at_place<UsageError>("--set", [&] {
            const auto [key, value] = parse_assignment(setting);
            const size_t dot = key.find('.');
            if (trim(key.substr(0, dot)) != type_.name)
                throw Error("this demo's settings are {}.NAME=VALUE", type_.name);
            made->parameter(key.substr(dot + 1)).parse(value);
        });
    }
    return made;
}

const gl::Texture& DemoSubject::draw(ivec2 size, std::optional<double> time, const Input& input) {
    if (!target_ || target_->framebuffer.size() != size) target_.emplace(size);
    target_->framebuffer.bind();
    demo->draw({target_->framebuffer, time.value_or(0), input});
    return target_->color;
}

Adjustments DemoSubject::adjustments() const {
    Adjustments changed;
    for (const Parameter* parameter : demo->parameters())
        if (parameter->raw != parameter->initial) changed[type_.name + "." + parameter->name] = parameter->text();
    return changed;
}

Options DemoSubject::options(ivec2 size, std::optional<double> time) const {
    Options now = options_;
    now.sizes = {size};
    now.time = time;
    now.settings.clear();
    for (const auto& [key, value] : adjustments())
        now.settings.push_back(fmt::format("{}={}", key, value));
    return now;
}

void DemoSubject::rebuild(const Options& changed) {
    if (!changed.added.empty()) throw Error("'{}' draws by itself, and has no passes", type_.name);
    std::unique_ptr<Demo> next = make(changed);
    const Target trial(ivec2(1));
    trial.framebuffer.bind();
    next->draw({trial.framebuffer, changed.time_of(0), {}});
    demo = std::move(next);
}

} // namespace lamina
