program: all-groups.cl
groups: 40
local: 256
args:
  posted: {count: 40}
  read: {count: 40}
