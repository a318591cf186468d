#include <lamina/base/text.hpp>
#include <lamina/graph/plan_text.hpp>
#include <lamina/measure/difference.hpp>
#include <lamina/measure/html.hpp>
#include <lamina/measure/results.hpp>
#include <lamina/measure/study.hpp>

#include <algorithm>

namespace lamina {
namespace {

using PassRecord = Study::PassRecord;

std::string milliseconds(double ms) {
    return fmt::format("{:.{}f} ms", ms, std::abs(ms) < 10 ? 2 : 1);
}

// Words between backticks are code.
std::string prose(const std::string& text) {
    std::string html;
    bool in_code = false;
    for (const char letter : escape_html(text))
        html += letter != '`' ? std::string(1, letter) : (in_code = !in_code) ? "<code>" : "</code>";
    return in_code ? html + "</code>" : html;
}

std::string code(const std::string& text) {
    return "<code>" + escape_html(text) + "</code>";
}

std::string image(const Study::Picture& picture, const std::string& alternative) {
    constexpr int small = 200; // pixels, below which they are shown as squares
    return fmt::format(R"(<img{} width="{}" height="{}" alt="{}" src="{}">)",
                       picture.size.x < small ? R"( class="coarse")" : "", picture.size.x, picture.size.y,
                       escape_html(alternative), data_url("image/jpeg", picture.jpeg));
}

// With no picture on the right, that side shows the finished frame, which the page holds once.
std::string slider(const Study::Picture& left, const std::string& left_name, const Study::Picture* right,
                   const std::string& right_name) {
    return fmt::format(
        R"html(<div class="slider{}">{}{}<span>{}</span><span>{}</span>)html"
        R"html(<input type="range" value="50" step="0.1" aria-label="{} on the left, {} on the right" )html"
        R"html(oninput="this.parentNode.style.setProperty('--at', this.value + '%')"></div>)html",
        right != nullptr ? "" : " finished", right != nullptr ? image(*right, right_name) : "", image(left, left_name),
        escape_html(left_name), escape_html(right_name), escape_html(left_name), escape_html(right_name));
}

std::string fact(const std::string& name, const std::string& html) {
    return html.empty() ? "" : fmt::format("<div><dt>{}</dt><dd>{}</dd></div>", name, html);
}

double ms_of(const Study& study, const PassRecord& record) {
    double ms = 0;
    for (const size_t step : record.steps)
        ms += study.steps[step].cost.ms();
    return ms;
}

std::string result_html(const Study& study, const Study::Result& result) {
    const Plan::Resource& resource = study.plan.resources[result.resource];
    if (!resource.texture)
        return fmt::format("<p class=\"contents\">{}: {}</p>", code(resource.name), escape_html(result.contents));
    return fmt::format("<figure>{}<figcaption>{} {}, {}{}</figcaption></figure>",
                       result.before ? slider(*result.before, "before", &result.after, "after")
                                     : image(result.after, resource.name),
                       code(resource.name), shape_text(resource), byte_count(bytes_of(resource)),
                       result.scale.empty() ? "" : "; " + result.scale);
}

std::string step_html(const Study& study, size_t index) {
    const Plan::Running& running = study.plan.steps[index];
    const StepLayout& layout = study.layouts[running.step];
    const StepCost& cost = study.steps[index].cost;
    std::string results;
    size_t pictures = 0;
    bool has_large_picture = false;
    for (const Study::Result& result : study.steps[index].results) {
        results += result_html(study, result);
        pictures += result.after.jpeg.empty() ? 0 : 1;
        has_large_picture |= !result.after.jpeg.empty() && result.after.size.x >= study.size.x / 2;
    }
    const bool draws_meshes = layout.kind == StepKind::meshes || layout.kind == StepKind::procedural;
    const std::string time = layout.kept               ? "once, then kept"
                             : running.beside_previous ? "in the step before"
                                                       : milliseconds(cost.ms());
    const bool large = has_large_picture && (pictures > 1 || study.steps[index].results.front().before);
    return fmt::format("<article{}><h3><b>{}</b> {} <small>{}</small></h3><div "
                       "class=\"results\">{}</div><dl>{}{}{}{}{}</dl></article>\n",
                       large ? " class=\"wide\"" : "", index + 1, escape_html(label_of(layout)), name_of(layout.kind),
                       results, fact("time", time), fact("triangles", draws_meshes ? with_commas(cost.primitives) : ""),
                       fact("fragments", cost.fragments > 0 ? with_commas(cost.fragments) : ""),
                       fact("reads", escape_html(names_of(study.plan, reads_of(running)))),
                       fact("hooks", escape_html(join(hooked_passes(running)))));
}

std::string pass_html(const Study& study, size_t number) {
    const PassRecord& record = study.passes[number];
    std::set<size_t> created;
    std::string steps;
    bool shows_its_effect = false; // in a step's own slider
    for (const size_t step : record.steps) {
        steps += step_html(study, step);
        for (const Study::Result& result : study.steps[step].results)
            shows_its_effect |= result.before && study.plan.resources[result.resource].name == "color";
        for (const size_t resource : writes_of(study.plan.steps[step]))
            if (study.plan.resources[resource].first == step) created.insert(resource);
    }
    size_t bytes = 0;
    for (const size_t resource : created)
        bytes += bytes_of(study.plan.resources[resource]);

    std::string facts = fact("its steps", record.steps.empty() ? "none: it adds to other passes' shaders"
                                                               : milliseconds(ms_of(study, record)));
    facts += fact("memory", bytes > 0 ? byte_count(bytes) : "");
    std::string comparison;
    if (const std::optional<Study::Without>& without = record.without) {
        const bool same = without->psnr_db == identical_db;
        facts += fact("frame with it, less without", without->ms ? milliseconds(*without->ms) : "");
        facts += fact("picture without it", same ? "the same" : fmt::format("{:.1f} dB", without->psnr_db));
        if (!same && !shows_its_effect)
            comparison =
                fmt::format("<figure>{}<figcaption>The finished frame without and with {}: {}.</figcaption></figure>",
                            slider(without->picture, "without", nullptr, "with " + record.pass), code(record.pass),
                            without->difference);
    }
    return fmt::format("<section id=\"pass{}\"><h2>{}</h2><p class=\"lead\">{}.</p><p>{}</p><dl "
                       "class=\"facts\">{}</dl>\n<div class=\"steps\">{}</div>{}</section>\n",
                       number, escape_html(record.pass),
                       prose(record.description.empty() ? "A pass of this program's own" : record.description),
                       prose(record.explanation), facts, steps, comparison);
}

std::string chapter_html(const Study& study, size_t number) {
    const Study::Chapter& chapter = study.chapters[number];
    std::string passes;
    for (const size_t pass : chapter.passes)
        if (study.passes[pass].why_idle.empty()) passes += pass_html(study, pass);
    if (chapter.title.empty() || passes.empty()) return passes;
    std::string pictures;
    for (const auto& [name, picture] : chapter.pictures)
        pictures += fmt::format("<figure>{}<figcaption>{}</figcaption></figure>", image(picture, name), code(name));
    return fmt::format("<div class=\"chapter\"><p class=\"kicker\">Stage {}</p><h1>{}</h1><p class=\"lead\">{}</p><div "
                       "class=\"results\">{}</div></div>\n{}",
                       number, escape_html(chapter.title), prose(chapter.text), pictures, passes);
}

// Each pass as a link, on a bar of its time.
std::string contents_html(const Study& study) {
    double longest = 1e-9;
    for (const PassRecord& record : study.passes)
        longest = std::max(longest, ms_of(study, record));
    std::string rows;
    std::vector<size_t> order;
    for (const Study::Chapter& chapter : study.chapters)
        order.insert(order.end(), chapter.passes.begin(), chapter.passes.end());
    for (const size_t number : order) {
        const PassRecord& record = study.passes[number];
        if (!record.why_idle.empty()) continue;
        const double ms = ms_of(study, record);
        rows += fmt::format(
            R"(<a href="#pass{}"><span>{}</span><i><i style="width:{:.1f}%"></i></i><span>{}</span></a>)", number,
            escape_html(record.pass), 100 * ms / longest, record.steps.empty() ? "in shaders" : milliseconds(ms));
    }
    return "<section><h2>Where the time goes</h2><nav>" + rows + "</nav></section>\n";
}

std::string memory_html(const Study& study) {
    const auto steps = static_cast<double>(study.plan.steps.size());
    std::string rows;
    for (const Plan::Resource& resource : study.plan.resources) {
        if (!resource.texture) continue;
        const bool lasting = resource.kept || resource.has_history;
        const double first = lasting ? 0 : static_cast<double>(resource.first);
        const double end = lasting ? steps : std::min(static_cast<double>(resource.last + 1), steps);
        rows += fmt::format(R"html(<div><span>{}</span><i><i style="margin-left:{:.1f}%;width:{:.1f}%;)html"
                            R"html(background:hsl({} 55% 60%)"></i></i><span>{}</span></div>)html",
                            escape_html(resource.name), 100 * first / steps, 100 * (end - first) / steps,
                            *resource.texture * 137 % 360, byte_count(bytes_of(resource)));
    }
    const PlanMemory memory = memory_of(study.plan);
    return fmt::format("<section><h2>Memory</h2><p>Each bar is the life of a resource, from the first step to the "
                       "last. Bars of one colour take turns in one "
                       "texture, so the frame needs {} and not {}.</p><div class=\"bars\">{}</div></section>\n",
                       byte_count(memory.textures), byte_count(memory.unshared), rows);
}

std::string idle_html(const Study& study) {
    std::string items;
    for (const PassRecord& record : study.passes)
        if (!record.why_idle.empty())
            items += fmt::format("<li>{}: {}</li>", code(record.pass), escape_html(record.why_idle));
    return items.empty() ? "" : "<section><h2>Passes that did not run</h2><ul>" + items + "</ul></section>\n";
}

} // namespace

std::string study_as_html(const Study& study, const std::string& title) {
    std::string body = fmt::format("<style>.finished {{ background-image: url({}); }}</style>\n",
                                   data_url("image/jpeg", study.picture.jpeg));
    body += fmt::format(
        "<header><p class=\"kicker\">A graphics study</p><h1>{}</h1><p class=\"lead\">How the pipeline {} draws one "
        "frame, step by step.</p>"
        "<div class=\"finished\" role=\"img\" aria-label=\"The finished frame\" style=\"aspect-ratio:{}/{}\"></div><dl "
        "class=\"facts\">{}{}{}{}{}{}</dl></header>\n",
        escape_html(title), code(study.pipeline), study.size.x, study.size.y,
        fact("frame", milliseconds(study.frame_ms)), fact("size", fmt::format("{}×{}", study.size.x, study.size.y)),
        fact("steps", std::to_string(study.plan.steps.size())), fact("triangles", with_commas(study.triangles)),
        fact("lights", with_commas(study.lights)), fact("targets", byte_count(memory_of(study.plan).textures)));
    body += contents_html(study);
    for (size_t number = 0; number < study.chapters.size(); ++number)
        body += chapter_html(study, number);
    body += memory_html(study) + idle_html(study);
    body += fmt::format("<footer>Made by lamina on {}. Times are medians, by the clock {}. Light is shown at the base "
                        "exposure, and dB is the PSNR against the finished frame.</footer>",
                        escape_html(study.driver), name_of(study.clock));
    return html_page(title + ": a graphics study", body);
}

} // namespace lamina
