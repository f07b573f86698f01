find_package(CLI11 2.5 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(spdlog 1.12 REQUIRED)
# Two single headers. Asio has no CMake package, and cpp-httplib's brings TLS and compression.
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)

# Each layer is a library, and sees only the dependencies that it links.
function(tilepath_layer name)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} PUBLIC .)
endfunction()

tilepath_layer(tilepath_http http/codec.cpp http/form.cpp http/framing.cpp
               http/problem.cpp)
target_include_directories(tilepath_http SYSTEM PRIVATE ${HTTPLIB_INCLUDE_DIR})
target_link_libraries(tilepath_http PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
# The limit on a whole head, in http/framing.hpp, comes before any of these.
target_compile_definitions(tilepath_http PRIVATE CPPHTTPLIB_REQUEST_URI_MAX_LENGTH=16384
                           CPPHTTPLIB_HEADER_MAX_LENGTH=16384 CPPHTTPLIB_HEADER_MAX_COUNT=16384)

tilepath_layer(tilepath_net net/connection.cpp net/server.cpp)
target_include_directories(tilepath_net SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(tilepath_net PUBLIC tilepath_http)
target_compile_definitions(tilepath_net PRIVATE ASIO_RECYCLING_ALLOCATOR_CACHE_SIZE=8)

tilepath_layer(tilepath_telemetry telemetry/log.cpp telemetry/metrics.cpp)
target_link_libraries(tilepath_telemetry PUBLIC tilepath_http PRIVATE fmt::fmt-header-only)
# Linking spdlog's target would link the shared fmt as well.
target_include_directories(tilepath_telemetry SYSTEM PRIVATE
                           $<TARGET_PROPERTY:spdlog::spdlog_header_only,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(tilepath_telemetry PRIVATE SPDLOG_FMT_EXTERNAL
                           PUBLIC TILEPATH_VERSION="${PROJECT_VERSION}")

include(embed.cmake)
tilepath_embed_assets(${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
tilepath_layer(tilepath_api api/arguments.cpp api/batch.cpp api/json_reader.cpp api/operations.cpp
               api/render.cpp api/routes.cpp api/service.cpp ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_link_libraries(tilepath_api PUBLIC tilepath::core tilepath_http tilepath_telemetry
                      PRIVATE nlohmann_json::nlohmann_json)

add_executable(tilepath main.cpp commands/serve.cpp commands/solve.cpp)
target_link_libraries(tilepath PRIVATE tilepath_api tilepath_net CLI11::CLI11)
set_target_properties(tilepath PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_options(tilepath PRIVATE $<$<CONFIG:Release>:LINKER:--strip-debug>)
if(TILEPATH_STATIC)
  # libstdc++ may refer to these weakly, and a static link would then leave them null.
  set(weak cond_broadcast cond_destroy cond_signal cond_wait create detach getspecific join
      key_create key_delete mutex_lock mutex_unlock once rwlock_rdlock rwlock_unlock rwlock_wrlock
      setspecific)
  list(TRANSFORM weak PREPEND "LINKER:--undefined=pthread_")
  target_link_options(tilepath PRIVATE -static ${weak} LINKER:--undefined=sched_yield,--gc-sections)
  # Only cpp-httplib's own sockets, which go unused, look up names. Linking that draws a warning.
  target_link_options(tilepath PRIVATE LINKER:--wrap=getaddrinfo,--defsym=__wrap_getaddrinfo=abort)
endif()
install(TARGETS tilepath)
