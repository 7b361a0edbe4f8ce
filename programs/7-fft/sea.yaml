# The passes of the ocean: a spectrum of 256x256 waves, its rows, its columns, and a picture.
program: ocean.cl
args:
  wind: [4, 9]
  time: 3
  spectrum: {count: 65536}
  rows: {count: 65536}
  height: {count: 65536}
  imaginary: {count: 65536}
  picture: {size: 256x144, format: rgba32f}
passes:
  - {entry: make_spectrum, global: [256, 256], local: [16, 16]}
  - {entry: transform_rows, global: 65536, local: 256}
  - {entry: transform_columns, global: 65536, local: 256}
  - {entry: shade, global: [256, 144], local: [8, 8]}
tolerance: {absolute: 5e-3}
