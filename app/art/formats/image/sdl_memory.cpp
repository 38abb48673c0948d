#include "art/formats/image/sdl_memory.hpp"

#include <SDL.h>

#include <algorithm>

#include "base/error.hpp"

namespace hitlens::app {
namespace {

SDL_malloc_func sdl_own_malloc = nullptr;
thread_local SdlBlockLimit* sdl_block_limit = nullptr;

}  // namespace

// Before main(), so that no other thread is using SDL.
const bool SdlBlockLimit::installed = install();

/// Every block still comes from SDL's own allocator, so it does not matter whether SDL has made some already.
bool SdlBlockLimit::install() noexcept {
  SDL_calloc_func own_calloc = nullptr;
  SDL_realloc_func own_realloc = nullptr;
  SDL_free_func own_free = nullptr;
  SDL_GetMemoryFunctions(&sdl_own_malloc, &own_calloc, &own_realloc, &own_free);
  return SDL_SetMemoryFunctions(allocate, own_calloc, own_realloc, own_free) == 0;
}

void* SdlBlockLimit::allocate(std::size_t bytes) {
  if (sdl_block_limit == nullptr || bytes <= sdl_block_limit->most_) return sdl_own_malloc(bytes);
  sdl_block_limit->refused_ = std::max(sdl_block_limit->refused_, bytes);
  return nullptr;
}

SdlBlockLimit::SdlBlockLimit(std::size_t bytes) : most_(bytes) {
  require(installed && sdl_block_limit == nullptr, "SDL's allocator is ours, with one limit at a time");
  sdl_block_limit = this;
}

SdlBlockLimit::~SdlBlockLimit() { sdl_block_limit = nullptr; }

}  // namespace hitlens::app
