# The OpenSSL provider, picnic.so, for systems that the package has none for: docs/guides/tls.md.
cmake_minimum_required(VERSION 3.24)
project(picnic-provider LANGUAGES C)

# Only its headers are used.
find_package(OpenSSL 3.2 REQUIRED)
find_package(Threads REQUIRED)

set(PICNIC_PQ_LATTICE OFF)
add_subdirectory(../c library EXCLUDE_FROM_ALL)
get_directory_property(version DIRECTORY ../c DEFINITION PROJECT_VERSION)

file(GLOB sources CONFIGURE_DEPENDS *.c)
# The library keeps its copy of der.c to itself.
add_library(picnic MODULE ${sources} ../c/library/der.c)
use_picnic_flags(picnic)
set_target_properties(picnic PROPERTIES PREFIX "")
target_compile_definitions(picnic PRIVATE PICNIC_PQ_VERSION="${version}")
target_include_directories(picnic PRIVATE ../c)
target_include_directories(picnic SYSTEM PRIVATE ${OPENSSL_INCLUDE_DIR})
target_link_libraries(picnic PRIVATE picnic-pq-static Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(picnic PRIVATE ${PICNIC_LINK_FLAGS})
if(NOT APPLE)
  target_link_options(picnic PRIVATE "LINKER:--exclude-libs,ALL")
endif()
