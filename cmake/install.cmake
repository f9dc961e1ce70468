# The installation and the .deb. The folders are fixed, not GNUInstallDirs', because the program
# finds its parts relative to itself (engine/support/install_paths.hpp). strategies/ installs its own.
install(TARGETS bullpen DESTINATION bin)
install(TARGETS bullpen-teacher bullpen-worker formula linear-program shifted-clock
  DESTINATION ${BULLPEN_LIBEXEC})
install(PROGRAMS scripts/bullpen-slurm DESTINATION bin)
configure_file(scripts/bullpen-slurm bin/bullpen-slurm COPYONLY)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/bullpen)
install(DIRECTORY docs DESTINATION share/doc/bullpen)

# Installs a folder of the source as it is, and links to it from the same place in the build tree.
function(bullpen_install_folder source destination)
  install(DIRECTORY ${source}/ DESTINATION ${destination})
  cmake_path(GET destination PARENT_PATH parent)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${PROJECT_BINARY_DIR}/${destination} SYMBOLIC)
endfunction()
bullpen_install_folder(engine/sdk/bullpen include/bullpen)
bullpen_install_folder(engine/sdk/windows share/bullpen/windows)
bullpen_install_folder(engine/sdk/python share/bullpen/python)
bullpen_install_folder(engine/course/gradescope/scripts share/bullpen/gradescope)
bullpen_install_folder(configs share/bullpen/configs)
bullpen_install_folder(deploy share/bullpen/deploy)
bullpen_install_folder(starters share/bullpen/starters)

include(CMakePackageConfigHelpers)
set(package_folder share/cmake/bullpen)
write_basic_package_version_file(bullpen-config-version.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(TARGETS bullpen_sdk EXPORT bullpen-targets)
install(EXPORT bullpen-targets NAMESPACE bullpen:: DESTINATION ${package_folder})
install(FILES cmake/bullpen-config.cmake cmake/add-strategy.cmake
  ${PROJECT_BINARY_DIR}/bullpen-config-version.cmake DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Bullpen authors")
set(CPACK_PACKAGE_DESCRIPTION "Ranks strategies for Bulls and Cows and Mastermind.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
get_property(python_package GLOBAL PROPERTY BULLPEN_PYTHON_PACKAGE)
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS g++ ${python_package})
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
