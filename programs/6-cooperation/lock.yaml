# Each work-item adds 1 to the balance.
global: 8
local: 8
wave: 8
args:
  lock: [0]
  balance: [0]
