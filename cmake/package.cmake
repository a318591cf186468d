# cmake --install, find_package(lamina) from an installation or the build tree, and the .deb.
include(CMakePackageConfigHelpers)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/lamina")

# Paths between the parts are relative, so the installation can be moved.
file(RELATIVE_PATH to_library "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
set_target_properties(lamina-program PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
set_target_properties(lamina-import PROPERTIES INSTALL_RPATH "$ORIGIN")

install(TARGETS lamina EXPORT lamina INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(TARGETS lamina-program)
install(TARGETS lamina-import DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(DIRECTORY framework/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/lamina" FILES_MATCHING PATTERN *.hpp)
install(FILES README.md CHANGELOG.md TYPE DOC)
# The sources that the docs refer to lie beside them, as in the checkout.
install(FILES packages.txt TYPE DOC)
install(DIRECTORY docs examples assets demos framework passes shaders TYPE DOC PATTERN build EXCLUDE)

write_basic_package_version_file(laminaConfigVersion.cmake COMPATIBILITY SameMinorVersion)
file(COPY cmake/laminaConfig.cmake cmake/embed.cmake DESTINATION "${PROJECT_BINARY_DIR}")
export(EXPORT lamina NAMESPACE lamina:: FILE laminaTargets.cmake)
install(EXPORT lamina NAMESPACE lamina:: FILE laminaTargets.cmake DESTINATION "${package_folder}")
install(FILES cmake/laminaConfig.cmake cmake/embed.cmake "${PROJECT_BINARY_DIR}/laminaConfigVersion.cmake"
        DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lamina project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Multi-pass rendering framework in C++20 and OpenGL 4.5")
set(CPACK_PACKAGE_DESCRIPTION "The lamina program, its library, headers and CMake package.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What the headers include, and the drivers, which are loaded at run time.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libglm-dev, libegl1, libegl-mesa0, libglx-mesa0, libgl1, libgl1-mesa-dri")
include(CPack)
