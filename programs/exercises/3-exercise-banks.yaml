program: banks.comp
groups: 1
args:
  numbers: {count: 1024, fill: 1}
expect:
  findings: none
  values:
    numbers: {count: 1024, fill: iota, start: 1}
  stats: {bank_conflict_cycles: 0, transactions: {max: 64}}
