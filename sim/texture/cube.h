// The geometry of cube maps, with Vulkan's and Direct3D's order and orientation of faces.
#pragma once

#include <stdint.h>

// A vector in the axes of one face: across it, down it, and out through it.
typedef struct FaceVector {
    float s, t, out;
} FaceVector;

typedef struct CubeTexel {
    uint32_t face;
    int32_t x, y;
} CubeTexel;

uint32_t cube_face(const float direction[3]);
FaceVector cube_project(uint32_t face, const float vector[3]);
// The texel of a neighbouring face that stands for one just over an edge, but not over a corner.
CubeTexel cube_cross_edge(CubeTexel texel, int32_t size);
