# A project of its own, which tests/sites/install.sh builds against the installed package.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)
find_package(sigweave 0.2 REQUIRED)
add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE sigweave::store)
