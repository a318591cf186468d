#include <lamina/base/text.hpp>
#include <lamina/measure/html.hpp>
#include <lamina/measure/plot.hpp>
#include <lamina/measure/report.hpp>

#include <algorithm>
#include <set>

namespace lamina {
namespace {

// Gives each name one colour throughout the page.
class Palette {
public:
    std::string operator()(const std::string& name) {
        auto found = std::ranges::find(names_, name);
        if (found == names_.end()) found = names_.insert(found, name);
        const ivec3 color = series_color(static_cast<size_t>(found - names_.begin()));
        return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
    }

private:
    std::vector<std::string> names_;
};

struct Palettes {
    Palette pipelines;
    Palette passes;
};

std::string tag(std::string_view name, std::string_view text) {
    return fmt::format("<{0}>{1}</{0}>", name, escape_html(text));
}

std::string list_html(const std::vector<std::string>& sentences, std::string_view kind) {
    std::string items;
    for (const std::string& sentence : sentences)
        items += tag("li", sentence);
    return items.empty() ? "" : fmt::format("<ul class=\"{}\">{}</ul>", kind, items);
}

std::string findings_html(const Sweep& sweep) {
    std::vector<std::string> sentences;
    for (const Finding& finding : sweep.findings())
        sentences.push_back(finding.sentence);
    return list_html(sentences, "findings");
}

std::string legend_html(const std::vector<std::string>& names, Palette& palette) {
    std::string keys;
    for (const std::string& name : names)
        keys += fmt::format("<span><i style=\"background:{}\"></i>{}</span>", palette(name), escape_html(name));
    return "<p class=\"legend\">" + keys + "</p>";
}

// In percentages, so that the plot stretches with the page while its letters keep their size.
std::string percent(double share) {
    return fmt::format("{:.2f}%", 100 * share);
}

std::string svg_line(std::string_view kind, dvec2 from, dvec2 to) {
    return fmt::format(R"(<line class="{}" x1="{}" y1="{}" x2="{}" y2="{}"/>)", kind, percent(from.x),
                       percent(1 - from.y), percent(to.x), percent(1 - to.y));
}

std::string svg_text(dvec2 at, ivec2 shift, std::string_view anchor, std::string_view text) {
    return fmt::format(R"(<text x="{}" y="{}" dx="{}" dy="{}" text-anchor="{}">{}</text>)", percent(at.x),
                       percent(1 - at.y), shift.x, shift.y, anchor, escape_html(text));
}

std::string line_svg(const Plot::Line& line, const std::string& color) {
    std::string svg;
    for (const Plot::Point* before = nullptr; const Plot::Point& point : line.points) {
        if (before != nullptr) svg += svg_line("curve", {before->x, before->y.value}, {point.x, point.y.value});
        svg += svg_line("interval", {point.x, point.y.low}, {point.x, point.y.high});
        svg += fmt::format(R"(<circle cx="{}" cy="{}" r="4">{}</circle>)", percent(point.x), percent(1 - point.y.value),
                           tag("title", point.label));
        before = &point;
    }
    return fmt::format("<g style=\"color:{}\">{}</g>", color, svg);
}

std::string plot_html(const Sweep& sweep, Palette& palette) {
    const Plot plot = plot_of(sweep);
    std::string svg;
    for (const Plot::Mark& tick : plot.y_ticks)
        svg +=
            svg_line("grid", {0, tick.place}, {1, tick.place}) + svg_text({0, tick.place}, {-8, 4}, "end", tick.label);
    for (const Plot::Mark& tick : plot.x_ticks)
        svg += svg_text({tick.place, 0}, {0, 20}, "middle", tick.label);
    for (const Plot::Line& line : plot.lines)
        svg += line_svg(line, palette(line.pipeline));
    for (int row = 1; const Plot::Mark& mark : plot.crossovers) {
        const bool to_left = mark.place > 0.5;
        svg += "<g class=\"crossover\">" + svg_line("mark", {mark.place, 0}, {mark.place, 1}) +
               svg_text({mark.place, 1}, {to_left ? -6 : 6, 17 * row++}, to_left ? "end" : "start", mark.label) +
               "</g>";
    }
    const std::string caption = fmt::format(
        "Median ms a frame{}{} against {}. The bands are 95% intervals.", plot.is_of_gpu_time ? " on the GPU" : "",
        plot.is_logarithmic ? ", on a logarithmic scale," : "", lower_case(title_of(sweep.axis)));
    return fmt::format(R"(<figure class="plot">{}<svg role="img" aria-label="{}">{}</svg>{}</figure>)",
                       legend_html(sweep.pipelines, palette), caption, svg, tag("figcaption", caption));
}

std::string table_html(const Sweep& sweep) {
    const std::vector<std::vector<std::string>> rows = table_of(sweep);
    std::string html;
    for (const std::vector<std::string>& row : rows) {
        html += row.front().empty() ? "<tr>" : "<tr class=\"first\">";
        for (const std::string& entry : row) {
            const bool runs_on = &entry == &row.back() && row.size() < rows.front().size();
            html += runs_on ? fmt::format("<td colspan=\"{}\">{}</td>", rows.front().size() - row.size() + 1,
                                          escape_html(entry))
                            : tag(&row == &rows.front() ? "th" : "td", entry);
        }
        html += "</tr>";
    }
    return "<details><summary>Figures</summary><div class=\"table\"><table>" + html + "</table></div></details>";
}

// The timed runs of a cell that belong to a sweep.
std::vector<const BenchmarkRun*> shown_runs(const Sweep& sweep, const BenchmarkCell& cell) {
    std::vector<const BenchmarkRun*> runs;
    for (const std::string& pipeline : sweep.pipelines)
        if (cell.find(pipeline)->is_timed()) runs.push_back(cell.find(pipeline));
    return runs;
}

// One of a pass's times.
using Part = double PassTime::*;

double sum_of_passes(const BenchmarkRun* run, Part part) {
    double ms = 0;
    for (const PassTime& time : run->passes_ms)
        ms += time.*part;
    return ms;
}

std::string segment_html(double share, const std::string& color, const std::string& title) {
    return fmt::format(R"(<b style="width:{};background:{}" title="{}"></b>)", percent(share), color,
                       escape_html(title));
}

std::string bar_html(const std::string& name, const std::string& segments, const std::string& figure) {
    return fmt::format("<div>{}<i class=\"stack\">{}</i>{}</div>", tag("span", name), segments, tag("span", figure));
}

// A pass that takes little of every frame is grey, so that the colours go to those that matter.
std::string passes_html(const std::vector<const BenchmarkRun*>& runs, const char* title, Part part, Palette& palette) {
    constexpr double least_share = 0.03;
    double longest = 0;
    std::vector<std::string> named;
    for (const BenchmarkRun* run : runs) {
        longest = std::max(longest, sum_of_passes(run, part));
        for (const PassTime& time : run->passes_ms)
            if (time.*part > least_share * sum_of_passes(run, part) &&
                std::ranges::count(named, pass_title(time.pass)) == 0)
                named.push_back(pass_title(time.pass));
    }
    std::string bars;
    for (const BenchmarkRun* run : runs) {
        std::string segments;
        for (const PassTime& time : run->passes_ms) {
            const std::string name = pass_title(time.pass);
            const std::string color = std::ranges::count(named, name) > 0 ? palette(name) : "#555";
            segments += segment_html(time.*part / longest, color, name + ": " + ms_text(time.*part) + " ms");
        }
        bars += bar_html(run->pipeline, segments, ms_text(sum_of_passes(run, part)) + " ms");
    }
    return tag("h3", title) + "<div class=\"bars\">" + bars + "</div>" + legend_html(named, palette);
}

std::string passes_html(const std::vector<const BenchmarkRun*>& runs, const BenchmarkCell& cell, Palette& palette) {
    if (!cell.has_gpu_times()) return passes_html(runs, "Passes", &PassTime::ms, palette);
    const std::string on_gpu = passes_html(runs, "Passes on the GPU", &PassTime::gpu_ms, palette);
    return on_gpu + passes_html(runs, "Passes on the CPU", &PassTime::cpu_ms, palette);
}

std::string memory_html(const std::vector<const BenchmarkRun*>& runs, Palette& palette) {
    const auto most = static_cast<double>(std::ranges::max(runs, {}, &BenchmarkRun::target_bytes)->target_bytes);
    std::string bars;
    for (const BenchmarkRun* run : runs) {
        const std::string bytes = byte_count(run->target_bytes);
        const double share = static_cast<double>(run->target_bytes) / std::max(most, 1.0);
        bars += bar_html(run->pipeline, segment_html(share, palette(run->pipeline), bytes), bytes);
    }
    return "<h3>Memory of the render targets</h3><div class=\"bars\">" + bars + "</div>";
}

std::string figure_html(const std::string& jpeg, const std::string& caption) {
    if (jpeg.empty()) return "";
    return fmt::format(R"(<figure><img alt="{}" src="{}">{}</figure>)", escape_html(caption),
                       data_url("image/jpeg", jpeg), tag("figcaption", caption));
}

// Where a picture is the same as the first, its difference tells all.
std::string pictures_html(const std::vector<const BenchmarkRun*>& runs, const BenchmarkCell& cell) {
    const BenchmarkRun& reference = *cell.reference();
    std::string figures = figure_html(reference.picture, reference.pipeline);
    for (const BenchmarkRun* run : runs) {
        if (run->differs()) figures += figure_html(run->picture, run->pipeline);
        figures +=
            figure_html(run->heat_map, fmt::format("{} against {}: {:.1f} dB, {}", run->pipeline, reference.pipeline,
                                                   run->psnr_db, run->differs() ? "NOT the same" : "the same"));
    }
    return figures.empty() ? "" : "<h3>Picture and differences</h3><div class=\"pictures\">" + figures + "</div>";
}

std::string cell_html(const Sweep& sweep, const BenchmarkCell& cell, bool open, Palettes& palettes) {
    const std::vector<const BenchmarkRun*> runs = shown_runs(sweep, cell);
    if (runs.empty()) return "";
    const BenchmarkRun* winner = sweep.winner_in(cell);
    const std::string verdict = winner != nullptr ? winner->pipeline + " is fastest" : "no clear winner";
    const bool differs = std::ranges::any_of(runs, &BenchmarkRun::differs);
    return fmt::format("<details{}><summary>At {} {}</summary>{}{}{}</details>", open || differs ? " open" : "",
                       with_unit(sweep.axis, cell.at.value_text(sweep.axis)),
                       differs ? tag("strong", "the pictures differ") : tag("small", runs.size() > 1 ? verdict : ""),
                       passes_html(runs, cell, palettes.passes), memory_html(runs, palettes.pipelines),
                       pictures_html(runs, cell));
}

const BenchmarkCell& middle_of(const Sweep& sweep) {
    return *sweep.cells[sweep.cells.size() / 2];
}

std::string sweep_html(const Sweep& sweep, bool is_first, Palettes& palettes) {
    const bool is_single = sweep.cells.size() == 1;
    std::string html = "<section>" + tag("h2", is_single ? "Frame time" : title_of(sweep.axis)) +
                       tag("small", sweep.conditions()) + findings_html(sweep);
    if (!is_single) html += plot_html(sweep, palettes.pipelines);
    html += table_html(sweep);
    for (const BenchmarkCell* cell : sweep.cells)
        html += cell_html(sweep, *cell, is_first && cell == &middle_of(sweep), palettes);
    return html + "</section>\n";
}

// One picture of each scene, from the middle of its first sweep.
std::string scenes_html(const std::vector<Sweep>& sweeps) {
    std::set<std::string> shown;
    std::string figures;
    for (const Sweep& sweep : sweeps)
        if (const BenchmarkCell& cell = middle_of(sweep);
            cell.reference() != nullptr && shown.insert(cell.at.scene).second)
            figures += figure_html(cell.reference()->picture, cell.at.text());
    return "<div class=\"scenes\">" + figures + "</div>\n";
}

std::string header_html(const BenchmarkResult& result, const std::string& title) {
    size_t frames = 0;
    for (const BenchmarkCell& cell : result.cells)
        for (const BenchmarkRun& run : cell.runs)
            frames += run.frame_ms.size();
    std::string facts;
    for (const auto& [name, value] : {std::pair("driver", result.driver),
                                      {"profile", result.profile},
                                      {"clock", result.clock},
                                      {"cells", with_commas(result.cells.size())},
                                      {"timed frames", with_commas(frames)}})
        facts += "<div>" + tag("dt", name) + tag("dd", value) + "</div>";
    return fmt::format(
        "<header><p class=\"kicker\">Which pipeline is faster?</p>{}<dl class=\"facts\">{}</dl>{}</header>\n",
        tag("h1", title), facts, list_html(remarks_on(result), "remarks"));
}

} // namespace

std::string report_as_html(const BenchmarkResult& result) {
    std::vector<std::string> scenes;
    Palettes palettes;
    for (const BenchmarkCell& cell : result.cells) {
        if (std::ranges::count(scenes, cell.at.scene) == 0) scenes.push_back(cell.at.scene);
        for (const BenchmarkRun& run : cell.runs)
            palettes.pipelines(run.pipeline);
    }
    const std::string title = join(scenes, " and ");
    const std::vector<Sweep> sweeps = sweeps_of(result);
    std::string body = header_html(result, title) + scenes_html(sweeps);
    for (const Sweep& sweep : sweeps)
        body += sweep_html(sweep, &sweep == &sweeps.front(), palettes);
    body +=
        "<footer>Made by lamina. The pipelines of a cell took turns. A frame's time is the wall time from one finished "
        "frame to the next. A winner is named only where the medians' intervals lie apart, and by the GPU's time "
        "where that is known. Passes and the GPU were timed in other frames. In a difference, black is none, blue "
        "1 level of 255, red 16, and white 128 or more.</footer>";
    return html_page(title + ": a benchmark", body);
}

} // namespace lamina
