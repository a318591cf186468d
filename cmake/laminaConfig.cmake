# Gives the target lamina::lamina and the function lamina_shaders().
include(CMakeFindDependencyMacro)
find_dependency(fmt CONFIG)
find_dependency(glm CONFIG)
include("${CMAKE_CURRENT_LIST_DIR}/laminaTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/embed.cmake")
