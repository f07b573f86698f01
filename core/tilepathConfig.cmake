include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/tilepathTargets.cmake")

# Links all of the library once, so that an unfit compiler is named here and not by the linker.
function(tilepath_check_compiler)
  include(CheckCXXSourceCompiles)
  get_target_property(archive tilepath::core LOCATION)
  set(CMAKE_REQUIRED_LIBRARIES -Wl,--whole-archive ${archive} -Wl,--no-whole-archive tilepath::core)
  check_cxx_source_compiles("
    #include <version>
    #if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE < 16
    #error The standard library is too old.
    #endif
    int main() {}" TILEPATH_LINKS)
endfunction()

tilepath_check_compiler()
if(NOT TILEPATH_LINKS)
  unset(TILEPATH_LINKS CACHE)
  set(tilepath_FOUND FALSE)
  string(CONCAT tilepath_NOT_FOUND_MESSAGE
         "tilepath needs GCC 16 or later, and none older than built this copy: @CMAKE_CXX_COMPILER_VERSION@. "
         "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} (${CMAKE_CXX_COMPILER}) cannot link it. "
         "Set CXX to a newer compiler, in a new build folder.")
endif()
