# The C library, libpicnic-pq: docs/guides/c-library.md. It needs GCC or Clang, and a POSIX system.
cmake_minimum_required(VERSION 3.24)

file(READ ${CMAKE_CURRENT_LIST_DIR}/../../package.json package)
string(JSON version GET "${package}" version)
project(picnic-pq VERSION ${version} LANGUAGES C)

option(PICNIC_PQ_LATTICE "Include the lattice schemes: transforms, NewHope, BCNS and SWIFFTX" ON)
option(PICNIC_PQ_COPROCESSOR "Include the host of the FPGA coprocessor" OFF)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/flags.cmake)
include(cmake/backends.cmake)

set(headers include/picnic.h include/linkage.h)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS base/*.c hash/*.c lowmc/*.c picnic/*.c library/*.c)
if(PICNIC_PQ_LATTICE)
  file(GLOB_RECURSE lattice_sources CONFIGURE_DEPENDS lattice/*.c)
  list(FILTER lattice_sources EXCLUDE REGEX "/lattice/backend/[^/]*$")
  list(APPEND sources ${lattice_sources})
  list(APPEND headers include/lattice.h)
endif()
if(PICNIC_PQ_COPROCESSOR)
  file(GLOB coprocessor_sources CONFIGURE_DEPENDS coprocessor/*.c)
  list(APPEND sources ${coprocessor_sources})
  list(APPEND headers include/coprocessor.h)
endif()

add_library(picnic-pq-objects OBJECT ${sources})
add_backends(picnic-pq-objects)
use_picnic_flags(picnic-pq-objects)
target_include_directories(picnic-pq-objects PRIVATE .)
target_compile_definitions(picnic-pq-objects PRIVATE PICNIC_BUILDING_LIBRARY)

add_library(picnic-pq SHARED $<TARGET_OBJECTS:picnic-pq-objects>)
set_target_properties(picnic-pq PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
target_link_options(picnic-pq PRIVATE ${PICNIC_LINK_FLAGS})

# Hidden names in an archive would still clash with a program's own, such as `wipe`. So it holds one
# object, in which they are local. Apple's linker makes them so unasked.
set(whole ${CMAKE_CURRENT_BINARY_DIR}/picnic-pq.o)
if(NOT APPLE)
  set(localise COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${whole})
endif()
add_custom_command(OUTPUT ${whole}
  COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:picnic-pq-objects> -o ${whole}
  ${localise}
  DEPENDS picnic-pq-objects $<TARGET_OBJECTS:picnic-pq-objects>
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(picnic-pq-static STATIC ${whole})
set_target_properties(picnic-pq-static PROPERTIES OUTPUT_NAME picnic-pq LINKER_LANGUAGE C)

# Without it, the dynamic linker may save registers that hold secrets to the stack.
if(NOT APPLE)
  target_link_options(picnic-pq-static INTERFACE "LINKER:-z,now")
endif()

set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/picnic-pq)
foreach(library picnic-pq picnic-pq-static)
  add_library(picnic-pq::${library} ALIAS ${library})
  target_include_directories(${library} INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${header_folder}>)
endforeach()

# Relative to the file itself, so that `cmake --install --prefix` and moving the tree both work.
file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/picnic-pq.pc.in picnic-pq.pc @ONLY)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/picnic-pq)
write_basic_package_version_file(picnic-pq-config-version.cmake COMPATIBILITY SameMinorVersion)

install(TARGETS picnic-pq picnic-pq-static EXPORT picnic-pq)
install(EXPORT picnic-pq NAMESPACE picnic-pq:: FILE picnic-pq-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/picnic-pq-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/picnic-pq-config-version.cmake
  DESTINATION ${package_folder})
install(FILES ${headers} DESTINATION ${header_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/picnic-pq.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
