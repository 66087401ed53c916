version: 0
inputs:
  - &metric0-execution
    metric: "CPUTIME (sec)"
    scope: execution
    formula: $$
    combine: sum
  - &metric0-lex_aware
    metric: "CPUTIME (sec)"
    scope: lex_aware
    formula: $$
    combine: sum
  - &metric0-function
    metric: "CPUTIME (sec)"
    scope: function
    formula: $$
    combine: sum
roots:
  - name: "CPUTIME (sec)"
    description: "CPUTIME, sampled 200 times a second"
    variants:
      Sum:
        render: [number, percent]
        formula:
          inclusive:
            standard: *metric0-execution
          exclusive:
            custom: *metric0-lex_aware
            standard: *metric0-function
