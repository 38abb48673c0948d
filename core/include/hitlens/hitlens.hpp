// The whole of hitlens::core.
#pragma once

#include <hitlens/geometry.hpp>
#include <hitlens/mask.hpp>
#include <hitlens/overlap.hpp>
