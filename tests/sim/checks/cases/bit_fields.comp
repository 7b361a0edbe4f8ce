// A word that starts unset is defined once every field has been written.
// case: -DLAST=8 => clean
// case: -DLAST=7 => error uninitialized
#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Words { uvec3 words[]; };

void main()
{
    uint id = gl_LocalInvocationIndex, inserted, masked, shifted;
    inserted = bitfieldInsert(inserted, id, 0, 16);
    inserted = bitfieldInsert(inserted, id, 16, 8);
    inserted = bitfieldInsert(inserted, id, 24, LAST);
    masked = masked & 0xFFFF0000u | id;
    masked = id << 16 | masked & 0xFFFFu;
    shifted = shifted << 16 | id;
    shifted = shifted << 16 | id;
    words[id].x = inserted; // <- uninitialized
    words[id].y = masked;
    words[id].z = shifted;
}
