#pragma once

#include "support/scratch.hpp"

#include <vector>

namespace lamina::test {

struct Outcome {
    int status;
    std::string out;
    std::string err; // without the note on drawing in software, which depends on the machine
    bool fell_back_to_software = false;
};

// A program that runs in the scratch folder with no display, unless its words set one: {"DISPLAY=:5", "xdotool"}.
class Child {
public:
    Child(const Scratch& scratch, const std::vector<std::string>& words);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child(); // ends it

    std::string output_so_far() const;
    Outcome wait();

private:
    Scratch logs_;
    int process_ = 0;
};

// Runs lamina with arguments that are split at spaces.
Outcome run_lamina(const Scratch& scratch, const std::string& arguments, std::vector<std::string> environment = {});

} // namespace lamina::test
