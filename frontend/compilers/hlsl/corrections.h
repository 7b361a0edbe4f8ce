// glslang translates HLSL with GLSL's meanings. This step rewrites its output to have Direct3D's,
// in plain SPIR-V that a Vulkan device takes too. README.md lists what changes.
#pragma once

#include "frontend/compilers/editor.h"
#include "frontend/compilers/hlsl/outline.h"

// False, with an error, if something in it cannot be corrected.
bool correct_hlsl(Job *job, const Outline *outline, Stage stage);
// The line that the compiler gives for an instruction.
Place place_of_node(const Job *job, SpirvEditor *editor, const SpirvNode *node);
// Returns false.
bool refuse_without_dxc(Job *job, Place place, const char *what);

// Its parts.
void correct_instructions(SpirvEditor *editor);
void correct_layouts(SpirvEditor *editor, const Outline *outline);
void correct_resources(SpirvEditor *editor, const Outline *outline);
// dxc needs this too. It inserts at the cursor.
void pad_texel(SpirvEditor *editor, SpirvNode *node);
