# A project that uses the installed library. Name its prefix with -DCMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.24)
project(picnic-pq-examples LANGUAGES C)

find_package(picnic-pq 0.2 REQUIRED)

add_executable(verify verify.c)
target_link_libraries(verify PRIVATE picnic-pq::picnic-pq)

add_executable(sign sign.c)
target_link_libraries(sign PRIVATE picnic-pq::picnic-pq-static)
