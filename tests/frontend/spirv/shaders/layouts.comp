#version 450
// Matrices and arrays in each layout, indexed at run time, and copied whole.
layout(local_size_x = 12) in;
layout(constant_id = 3) const int SCALE = 2;
const int COUNT = SCALE * 2 + 1;
struct Item { vec3 at; float weights[2]; mat2x3 frame; bool on; };
layout(std140, binding = 0) uniform Scene { layout(row_major) mat4x3 rows[2]; mat3 columns; Item first; };
layout(std430, binding = 1) readonly buffer Items { float lead; layout(row_major) mat3x2 turned; Item items[]; };
layout(push_constant) uniform Push { vec2 shift; int pick; } push;
layout(binding = 2) buffer Result { float result[]; };
const vec2 CORNERS[3] = vec2[](vec2(1, 2), vec2(3, 4), vec2(5, 6));
shared Item copies[12];

void turn(inout Item item, out float old[2], int by)
{
    old = item.weights;
    item.at = item.at.zxy;
    item.frame[by % 2][by % 3] = by;
}

void main()
{
    int id = int(gl_LocalInvocationIndex), o = 8 * id;
    Item item = first;
    if (id % 2 == 0)
        item = items[id];
    float old[2], row[COUNT];
    turn(item, old, id);
    copies[id] = item;
    barrier();
    for (int i = 0; i < row.length(); i++)
        row[i] = i * SCALE;
    result[o] = rows[id % 2][id % 4][id % 3];
    result[o + 1] = (rows[1] * vec4(columns[id % 3], 1))[id % 3];
    result[o + 2] = turned[id % 3].y + (turned * item.at).x + lead;
    result[o + 3] = copies[11 - id].frame[1][id % 3] + copies[11 - id].at.x;
    result[o + 4] = old[id % 2] + float(item.on) + items.length();
    result[o + 5] = CORNERS[id % 3][id % 2] + row[id % COUNT];
    result[o + 6] = push.shift[id % 2] + push.pick;
    result[o + 7] = vec3[](item.at, first.at)[id / 6][id % 3];
}
