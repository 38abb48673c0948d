// The OpenGL functions that hitlens calls itself. They come from the window's context and are not linked,
// since loading libGL would be a quarter of every command's start.
#pragma once

#include <SDL.h>
#include <SDL_opengl.h>

namespace hitlens::app {

/// Make one while a context is current. SDL unloads the library with its last window, so keep it no longer.
struct OpenGl {
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare.
#define HITLENS_GL(name) \
  decltype(&gl##name) name = reinterpret_cast<decltype(&gl##name)>(SDL_GL_GetProcAddress("gl" #name))
  // NOLINTEND(bugprone-macro-parentheses)
  HITLENS_GL(BindTexture);
  HITLENS_GL(Clear);
  HITLENS_GL(ClearColor);
  HITLENS_GL(DeleteTextures);
  HITLENS_GL(GenTextures);
  HITLENS_GL(PixelStorei);
  HITLENS_GL(ReadPixels);
  HITLENS_GL(TexImage2D);
  HITLENS_GL(TexParameteri);
  HITLENS_GL(Viewport);
#undef HITLENS_GL
};

}  // namespace hitlens::app
