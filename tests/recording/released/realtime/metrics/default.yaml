version: 0
inputs:
  - &metric0-execution
    metric: "REALTIME (sec)"
    scope: execution
    formula: $$
    combine: sum
  - &metric0-lex_aware
    metric: "REALTIME (sec)"
    scope: lex_aware
    formula: $$
    combine: sum
  - &metric0-function
    metric: "REALTIME (sec)"
    scope: function
    formula: $$
    combine: sum
  - &metric1-execution
    metric: "CPUTIME (sec)"
    scope: execution
    formula: $$
    combine: sum
  - &metric1-lex_aware
    metric: "CPUTIME (sec)"
    scope: lex_aware
    formula: $$
    combine: sum
  - &metric1-function
    metric: "CPUTIME (sec)"
    scope: function
    formula: $$
    combine: sum
roots:
  - name: "REALTIME (sec)"
    description: "REALTIME, sampled 200 times a second"
    variants:
      Sum:
        render: [number, percent]
        formula:
          inclusive:
            standard: *metric0-execution
          exclusive:
            custom: *metric0-lex_aware
            standard: *metric0-function
  - name: "CPUTIME (sec)"
    description: "CPUTIME, sampled 200 times a second"
    variants:
      Sum:
        render: [number, percent]
        formula:
          inclusive:
            standard: *metric1-execution
          exclusive:
            custom: *metric1-lex_aware
            standard: *metric1-function
