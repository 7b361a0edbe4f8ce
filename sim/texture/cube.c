#include "sim/texture/cube.h"

#include <math.h>

typedef struct SignedAxis {
    uint32_t axis;
    float sign;
} SignedAxis;

enum { X, Y, Z };

static const struct {
    SignedAxis s, t, out;
} faces[] = {
    {{Z, -1}, {Y, -1}, {X, 1}}, {{Z, 1}, {Y, -1}, {X, -1}}, {{X, 1}, {Z, 1}, {Y, 1}},
    {{X, 1}, {Z, -1}, {Y, -1}}, {{X, 1}, {Y, -1}, {Z, 1}},  {{X, -1}, {Y, -1}, {Z, -1}},
};

// Ties go to z, then to y.
uint32_t cube_face(const float direction[3])
{
    uint32_t major = fabsf(direction[Y]) >= fabsf(direction[X]) ? Y : X;
    if (fabsf(direction[Z]) >= fabsf(direction[major]))
        major = Z;
    return 2 * major + (direction[major] < 0);
}

static float along(SignedAxis axis, const float vector[3])
{
    return axis.sign * vector[axis.axis];
}

FaceVector cube_project(uint32_t face, const float vector[3])
{
    return (FaceVector){along(faces[face].s, vector), along(faces[face].t, vector),
                        along(faces[face].out, vector)};
}

static void set_along(SignedAxis axis, int32_t value, float vector[3])
{
    vector[axis.axis] = axis.sign * (float)value;
}

// In half texels from the cube's centre all is exact. Folding the texel over the edge moves it
// half a texel inwards from the face that it leaves.
CubeTexel cube_cross_edge(CubeTexel texel, int32_t size)
{
    float center[3] = {0};
    set_along(faces[texel.face].s, 2 * texel.x + 1 - size, center);
    set_along(faces[texel.face].t, 2 * texel.y + 1 - size, center);
    set_along(faces[texel.face].out, size - 1, center);
    uint32_t face = cube_face(center);
    FaceVector folded = cube_project(face, center);
    return (CubeTexel){face, ((int32_t)folded.s + size - 1) / 2,
                       ((int32_t)folded.t + size - 1) / 2};
}
