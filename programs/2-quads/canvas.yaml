program: gradient.hlsl
target: 32x32
clear: [0.06, 0.07, 0.09, 1]
