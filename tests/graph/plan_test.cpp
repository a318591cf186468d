#include "support/scratch.hpp"

#include <lamina/graph/plan.hpp>

#include <rapidcheck/gtest.h>

namespace lamina::test {
namespace {

using Steps = std::vector<StepLayout>;

StepLayout step(const std::string& pass, const std::vector<std::string>& reads, const std::string& writes) {
    Step made{.layout = {.pass = pass}};
    for (const std::string& name : reads)
        made.reads(name);
    return made.writes(writes, Format::RGBA8).layout;
}

std::string failure(const Steps& steps) {
    return error_of([&] { compile(steps, "color"); });
}

TEST(Plans, AChainNeedsTwoTexturesHoweverLong) {
    Steps steps(9, step("filter", {"color"}, "color"));
    steps[0].reads.clear();
    EXPECT_EQ(compile(steps, "color").textures.size(), 2);
}

TEST(Plans, SayWhyEachStepWasDropped) {
    Steps steps{step("a", {}, "x"), step("b", {"x"}, "y"), step("c", {"y"}, "z"), step("d", {}, "spare"),
                step("e", {}, "color")};
    steps[0].enabled = false;
    std::vector<std::string> reasons;
    for (const Plan::Dropped& dropped : compile(steps, "color").dropped)
        reasons.push_back(dropped.reason);
    EXPECT_THAT(reasons, testing::ElementsAre("it is off", "needs 'x', and 'a' is off", "needs 'x', and 'a' is off",
                                              "nothing reads its 'spare'"));
}

TEST(Plans, ErrorsNameThePassTheResourceAndTheFix) {
    EXPECT_EQ(failure({step("z", {}, "depth"), step("fog", {"dpeth"}, "color")}),
              "pass 'fog': nothing writes what it reads: unknown resource 'dpeth'; did you mean 'depth'?");
    EXPECT_EQ(failure({step("fog", {"depth"}, "color"), step("z", {}, "depth")}),
              "pass 'fog': it reads 'depth' before anything writes it; put it after 'z'");
    Steps loop{step("a", {}, "color"), step("blur", {"color"}, "color")};
    loop[1].writes[0].mode = Write::Mode::update;
    EXPECT_EQ(failure(loop), "pass 'blur': it reads 'color' while drawing over it; use writes() in place of updates()");
    loop[1] = step("b", {}, "color");
    loop[1].slice.layer = 1;
    EXPECT_EQ(failure(loop), "pass 'b': 'color' has no layer 1 at level 0");
}

TEST(Plans, ClearEachSliceOnceAndPutBarriersAfterComputing) {
    Steps steps(4, step("draw", {}, "color"));
    for (StepLayout& layout : steps) {
        layout.clears = true;
        layout.writes[0].shape = {.kind = gl::TextureKind::array, .layers = 2};
    }
    steps[1].slice.layer = steps[2].slice.layer = 1;
    steps[3].writes[0].mode = Write::Mode::update;
    steps[3].kind = StepKind::compute;
    const Plan plan = compile(steps, "color");
    ASSERT_EQ(plan.steps.size(), 4);
    for (size_t i = 0; i < 4; ++i) {
        EXPECT_EQ(plan.steps[i].writes[0].clear, i < 2);
        EXPECT_EQ(plan.steps[i].barrier, i == 3);
    }
}

// Random graphs over a few names and two shapes, so that versions and sharing abound. The first steps write every name.
Steps random_steps() {
    const std::vector<std::string> names{"a", "b", "c", "d", "color"};
    const auto pick = [](int count) { return *rc::gen::resize(100, rc::gen::inRange(0, count)); };
    Steps steps;
    for (const std::string& name : names) {
        steps.push_back(step("start", {}, name));
        steps.back().enabled = name == "color" || pick(4) > 0;
    }
    for (int count = *rc::gen::inRange(1, 40); count > 0; --count) {
        StepLayout& layout = steps.emplace_back(StepLayout{.pass = "random", .enabled = pick(8) > 0});
        for (const std::string& name : names) {
            const int use = pick(10);
            const gl::TextureShape shape{pick(2) == 0 ? Format::RGBA8 : Format::R8};
            if (use < 3)
                layout.reads.push_back(
                    {name, name,
                     std::array{Read::Need::required, Read::Need::optional, Read::Need::previous}[size_t(use)]});
            if (use == 3)
                layout.writes.push_back(
                    {name, pick(2) == 0 ? Write::Mode::update : Write::Mode::update_or_create, {}, shape});
            if (use == 4 || (use < 3 && pick(3) == 0)) layout.writes.push_back({name, Write::Mode::create, {}, shape});
        }
    }
    return steps;
}

// What a texture holds: the steps that drew its contents, in order, and in which frame.
using Contents = std::vector<std::pair<size_t, int>>;

// The definition of a frame, with no plan: every step that can run does, and every name has storage of its own.
struct Ideal {
    std::map<std::string, Contents> last_frame;
    std::map<std::pair<size_t, size_t>, Contents> seen; // by step and read

    void run(const Steps& steps, int frame) {
        std::map<std::string, Contents> now;
        for (size_t index = 0; index < steps.size(); ++index) {
            const StepLayout& layout = steps[index];
            const auto lacks_read = [&](const Read& r) {
                return r.need == Read::Need::required && now[r.resource].empty();
            };
            const auto lacks_target = [&](const Write& w) {
                return w.mode == Write::Mode::update && now[w.resource].empty();
            };
            if (!layout.enabled || std::ranges::any_of(layout.reads, lacks_read) ||
                std::ranges::any_of(layout.writes, lacks_target))
                continue;
            for (size_t i = 0; const Read& read : layout.reads)
                seen[{index, i++}] = (read.need == Read::Need::previous ? last_frame : now)[read.resource];
            for (const Write& write : layout.writes) {
                if (write.mode == Write::Mode::create) now[write.resource].clear();
                now[write.resource].emplace_back(index, frame);
            }
        }
        last_frame = now;
    }
};

// Dropping steps and sharing textures must change nothing that any step sees, so no read comes before its write.
RC_GTEST_PROP(Plans, EveryReadSeesWhatTheNearestEarlierWriterWrote, ()) {
    const Steps steps = random_steps();
    const Plan plan = compile(steps, "color");
    RC_ASSERT(plan.steps.size() + plan.dropped.size() == steps.size());
    Ideal ideal;
    std::vector<Contents> textures(plan.textures.size());
    for (int frame = 0; frame < 3; ++frame) {
        ideal.run(steps, frame);
        const auto texture = [&](size_t index, bool previous) -> Contents& {
            const Plan::Resource& resource = plan.resources[index];
            return textures[*resource.texture + (resource.has_history && previous == (frame % 2 == 0) ? 1 : 0)];
        };
        for (const Plan::Running& running : plan.steps) {
            for (size_t i = 0; i < running.reads.size(); ++i) {
                const bool previous = steps[running.step].reads[i].need == Read::Need::previous;
                const Contents expected = ideal.seen.at({running.step, i});
                RC_ASSERT((running.reads[i] ? texture(*running.reads[i], previous) : Contents()) == expected);
            }
            for (const Plan::Target& target : running.writes) {
                if (target.fresh) texture(target.resource, false).clear();
                texture(target.resource, false).emplace_back(running.step, frame);
            }
        }
        RC_ASSERT(texture(plan.output, false) == ideal.last_frame["color"]);
    }
}

RC_GTEST_PROP(Plans, NoTwoLiveResourcesShareATexture, ()) {
    const Plan plan = compile(random_steps(), "color");
    std::map<size_t, std::pair<size_t, size_t>> used; // first and last step, found afresh
    for (size_t index = 0; index < plan.steps.size(); ++index) {
        const auto use = [&](size_t resource) {
            used.try_emplace(resource, index, index).first->second.second = index;
        };
        for (const Plan::Target& target : plan.steps[index].writes)
            use(target.resource);
        for (const std::optional<size_t> read : plan.steps[index].reads)
            if (read) use(*read);
    }
    used.at(plan.output).second = plan.steps.size();
    for (const auto& [a, life_of_a] : used) {
        RC_ASSERT(plan.textures.at(*plan.resources[a].texture) == plan.resources[a].shape);
        for (const auto& [b, life_of_b] : used) {
            const bool overlap = life_of_a.first <= life_of_b.second && life_of_b.first <= life_of_a.second;
            RC_ASSERT(a == b || !overlap || plan.resources[a].texture != plan.resources[b].texture);
        }
    }
}

} // namespace
} // namespace lamina::test
