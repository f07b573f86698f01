find_package(CLI11 2.7 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.12 REQUIRED)
find_package(spdlog 1.17 REQUIRED)
# Only headers. Boost's CMake package comes with its libraries, and cpp-httplib's with TLS.
find_path(BOOST_INCLUDE_DIR boost/asio.hpp REQUIRED)
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)

# Each folder is a library, and sees only the dependencies that it links.
foreach(folder http telemetry net api)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_library(tilepath_${folder} STATIC ${sources})
  target_include_directories(tilepath_${folder} PUBLIC .)
endforeach()

target_include_directories(tilepath_http SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
target_link_libraries(tilepath_http PUBLIC tilepath::core Threads::Threads
                      PRIVATE nlohmann_json::nlohmann_json)

target_link_libraries(tilepath_telemetry PUBLIC tilepath_http PRIVATE fmt::fmt-header-only)
# Linking spdlog's target would link the shared fmt as well.
target_include_directories(tilepath_telemetry SYSTEM PRIVATE
                           $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(tilepath_telemetry PRIVATE SPDLOG_FMT_EXTERNAL
                           PUBLIC TILEPATH_VERSION="${PROJECT_VERSION}")

target_include_directories(tilepath_net SYSTEM PUBLIC ${BOOST_INCLUDE_DIR})
target_link_libraries(tilepath_net PUBLIC tilepath_telemetry)
target_compile_definitions(tilepath_net PUBLIC BOOST_ASIO_RECYCLING_ALLOCATOR_CACHE_SIZE=8)

include(embed.cmake)
tilepath_embed_assets(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_sources(tilepath_api PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_link_libraries(tilepath_api PUBLIC tilepath_telemetry PRIVATE nlohmann_json::nlohmann_json)

file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
add_executable(tilepath main.cpp ${commands})
target_link_libraries(tilepath PRIVATE tilepath_api tilepath_net CLI11::CLI11)
set_target_properties(tilepath PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(tilepath PRIVATE $<$<CONFIG:Release>:LINKER:--strip-debug>)
if(TILEPATH_STATIC)
  include(static.cmake)
  tilepath_link_statically(tilepath)
endif()
install(TARGETS tilepath)
