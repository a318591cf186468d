#pragma once

#include <lamina/render/renderer.hpp>

namespace lamina {

// One frame, taken apart.
struct Study {
    struct Picture {
        std::string jpeg;
        ivec2 size{0};
    };

    // What a step wrote, and what that name held before.
    struct Result {
        size_t resource = 0;
        Picture after;
        std::optional<Picture> before;
        std::string scale;    // how values became colours, if that needs saying
        std::string contents; // of a buffer or a draw list, which have no picture
    };

    struct StepRecord {
        StepCost cost; // its times are medians
        std::vector<Result> results;
    };

    // The finished frame with a pass switched off.
    struct Without {
        Picture picture;
        double psnr_db = 0;
        std::string difference;
        std::optional<double> ms; // saved, for a pass with hooks, whose own steps' times would miss those
    };

    struct PassRecord {
        std::string pass;
        std::string description;
        std::string explanation;
        std::string why_idle;
        std::vector<size_t> steps; // in the plan
        std::optional<Without> without;
    };

    struct Chapter {
        std::string title; // empty where the pipeline has no chapter for these passes
        std::string text;
        std::vector<size_t> passes;
        std::vector<std::pair<std::string, Picture>> pictures;
    };

    std::string pipeline;
    std::string driver;
    Clock clock = Clock::cpu_fenced;
    ivec2 size{0};
    double frame_ms = 0;
    size_t triangles = 0;
    size_t lights = 0;
    Picture picture;
    Plan plan;
    std::vector<StepLayout> layouts;
    std::vector<StepRecord> steps;  // one for each of the plan's
    std::vector<PassRecord> passes; // the frame's own steps first, then the pipeline's
    std::vector<Chapter> chapters;  // every pass is in one
};

// Switches each pass off in turn, and back on.
Study study_frame(Renderer& renderer, Pipeline& pipeline, const Shot& shot);

// One page that needs no other file.
std::string study_as_html(const Study& study, const std::string& title);

} // namespace lamina
