#include <lamina/app/run.hpp>

int main(int argc, char** argv) {
    return lamina::run(argc, argv);
}
