# For find_package(picnic-pq). It gives picnic-pq::picnic-pq and picnic-pq::picnic-pq-static.
include(${CMAKE_CURRENT_LIST_DIR}/picnic-pq-targets.cmake)
