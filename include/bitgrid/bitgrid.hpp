// Everything in bitgrid::core. Files and pictures are in io.hpp and draw.hpp (bitgrid::io).
#pragma once

#include "bitgrid/blobs.hpp"
#include "bitgrid/error.hpp"
#include "bitgrid/generate.hpp"
#include "bitgrid/grid.hpp"
#include "bitgrid/map.hpp"
#include "bitgrid/octree.hpp"
#include "bitgrid/outlines.hpp"
#include "bitgrid/path.hpp"
#include "bitgrid/quadtree.hpp"
#include "bitgrid/routes.hpp"
#include "bitgrid/scenario.hpp"
#include "bitgrid/sieve.hpp"
#include "bitgrid/textbook.hpp"
#include "bitgrid/version.hpp"
#include "bitgrid/volume_blobs.hpp"
#include "bitgrid/volume_paths.hpp"
