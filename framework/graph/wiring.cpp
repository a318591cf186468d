#include <lamina/base/text.hpp>
#include <lamina/graph/wiring.hpp>

#include <algorithm>
#include <set>

namespace lamina {
namespace {

bool is_required(const Read& read) {
    return read.need == Read::Need::required || read.need == Read::Need::depth_test;
}

bool writes(const StepLayout& step, const std::string& name) {
    return std::ranges::count(step.writes, name, &Write::resource) > 0;
}

// The write goes into the version that is there, and so needs one.
bool continues(const Write& write, const StepLayout& step) {
    return write.mode == Write::Mode::update || (write.mode == Write::Mode::create && step.slice != gl::Slice{});
}

class Wiring {
public:
    explicit Wiring(const std::vector<StepLayout>& steps) : steps_(steps) {}

    Plan run(const std::string& output) && {
        for (size_t index = 0; index < steps_.size(); ++index)
            at_place(fmt::format("pass '{}'", steps_[index].pass), [&] { add(index); });
        for (Plan::Running& running : plan_.steps)
            at_place(fmt::format("pass '{}'", steps_[running.step].pass), [&] { connect_history(running); });
        if (!latest_.contains(output)) throw Error("there is no picture: {}", why_missing(output, steps_.size()));
        plan_.output = latest_.at(output).resource;
        return std::move(plan_);
    }

private:
    struct Version {
        size_t resource;
        size_t writer; // in plan_.steps
        std::set<std::pair<int, int>> slices;
    };

    // A resource can be missing because its pass is off. Any other cause is a mistake, and throws.
    std::string why_missing(const std::string& name, size_t reader) const {
        for (auto dropped = plan_.dropped.rbegin(); dropped != plan_.dropped.rend(); ++dropped) {
            const StepLayout& writer = steps_[dropped->step];
            if (!writes(writer, name)) continue;
            return writer.enabled ? dropped->reason : fmt::format("needs '{}', and '{}' is off", name, writer.pass);
        }
        for (size_t later = reader; later < steps_.size(); ++later) {
            if (later != reader && writes(steps_[later], name))
                throw Error("it reads '{}' before anything writes it; put it after '{}'", name, steps_[later].pass);
        }
        std::set<std::string> known;
        for (const auto& version : latest_)
            known.insert(version.first);
        throw Error("nothing writes what it reads: {}",
                    unknown_name("resource", name, {known.begin(), known.end()}).what());
    }

    std::string why_missing(const Read& read, size_t reader) const {
        const auto why = [&] { return why_missing(read.resource, reader); };
        return read.place.empty() ? why() : at_place(read.place, why);
    }

    std::optional<std::string> why_it_cannot_run(size_t index) const {
        const StepLayout& step = steps_[index];
        if (!step.enabled) return "it is off";
        for (const Read& read : step.reads)
            if (is_required(read) && !latest_.contains(read.resource)) return why_missing(read, index);
        for (const Write& write : step.writes)
            if ((continues(write, step) || !write.shape) && !latest_.contains(write.resource))
                return why_missing(write.resource, index);
        return std::nullopt;
    }

    void add(size_t index) {
        if (std::optional<std::string> reason = why_it_cannot_run(index))
            return plan_.dropped.push_back({index, std::move(*reason)});
        const StepLayout& step = steps_[index];
        Plan::Running running{.step = index,
                              .barrier = step.kind == StepKind::compute || step.kind == StepKind::custom};
        for (const Read& read : step.reads)
            running.reads.push_back(read.need == Read::Need::previous ? std::nullopt : take(read.resource, running));
        for (const Hook& hook : step.hooks)
            if (std::ranges::all_of(hook.needs, [&](const std::string& name) { return latest_.contains(name); }))
                running.hooks.push_back(hook);
        for (const Write& write : step.writes) {
            if (std::ranges::count(step.writes, write.resource, &Write::resource) > 1)
                throw Error("one step writes '{}' twice", write.resource);
            running.writes.push_back(target_of(write, step, running));
            running.writes.back().stored = write.stored;
            running.barrier |= write.stored;
        }
        plan_.steps.push_back(std::move(running));
    }

    std::optional<size_t> take(const std::string& name, Plan::Running& running) const {
        const auto found = latest_.find(name);
        if (found == latest_.end()) return std::nullopt;
        running.inputs.push_back(found->second.writer);
        return found->second.resource;
    }

    Plan::Target target_of(const Write& write, const StepLayout& step, Plan::Running& running) {
        const std::string& name = write.resource;
        if (continues(write, step) || (write.mode == Write::Mode::update_or_create && latest_.contains(name))) {
            check_update(*take(name, running), write, step, running);
        } else {
            plan_.resources.push_back({.name = name,
                                       .kind = write.kind,
                                       .shape = write.shape ? *write.shape : resource_of(name).shape,
                                       .bytes = write.bytes,
                                       .kept = step.kept});
            latest_[name] = {.resource = plan_.resources.size() - 1};
        }
        Version& version = latest_.at(name);
        const gl::TextureShape& shape = resource_of(name).shape;
        const bool serves_any_layer =
            shape.kind == gl::TextureKind::flat && info(shape.format).encoding == gl::Encoding::depth;
        if (step.slice.level >= shape.levels ||
            (!serves_any_layer && step.slice.layer >= shape.layers_at(step.slice.level)))
            throw Error("'{}' has no layer {} at level {}", name, step.slice.layer, step.slice.level);
        version.writer = plan_.steps.size();
        const bool fresh =
            version.slices.emplace(step.slice.layer, step.slice.level).second && write.mode != Write::Mode::update;
        const bool is_depth = info(shape.format).encoding == gl::Encoding::depth;
        return {version.resource, fresh,
                fresh && (write.kind == ResourceKind::texture || write.bytes > 0) && (step.clears || is_depth)};
    }

    void check_update(size_t resource, const Write& write, const StepLayout& step, const Plan::Running& running) const {
        const std::string& name = plan_.resources[resource].name;
        const bool kept = plan_.resources[resource].kept;
        if (kept != step.kept || (kept && write.mode != Write::Mode::create))
            throw Error("a kept step cannot draw over '{}', nor can a step draw over a kept one; use writes()", name);
        if (step.kind != StepKind::compute && step.slice.level == 0 && std::ranges::count(running.reads, resource) > 0)
            throw Error("it reads '{}' while drawing over it; use writes() in place of updates()", name);
    }

    void connect_history(Plan::Running& running) {
        const StepLayout& step = steps_[running.step];
        for (size_t i = 0; i < step.reads.size(); ++i) {
            if (step.reads[i].need != Read::Need::previous) continue;
            const std::string& name = step.reads[i].resource;
            running.reads[i] = take(name, running);
            if (!running.reads[i]) {
                why_missing(step.reads[i], steps_.size()); // it stays zero, unless the name is a mistake
            } else if (resource_of(name).kind != ResourceKind::texture || resource_of(name).kept) {
                throw Error("only a texture that is drawn every frame has a previous version, and '{}' is not", name);
            }
        }
    }

    const Plan::Resource& resource_of(const std::string& name) const {
        return plan_.resources[latest_.at(name).resource];
    }

    const std::vector<StepLayout>& steps_;
    Plan plan_;
    std::map<std::string, Version> latest_;
};

} // namespace

Plan wire(const std::vector<StepLayout>& steps, const std::string& output) {
    return Wiring(steps).run(output);
}

} // namespace lamina
