library_sources += files(
  'cs-cost-findings.c',
  'cs-change-findings.c',
  'cs-findings.c',
  'cs-gpu-findings.c',
  'cs-imbalance-findings.c',
  'cs-kernel-findings.c',
  'cs-lifetimes.c',
  'cs-survey.c',
  'cs-team.c',
  'cs-teamwork-findings.c',
  'cs-work-map.c',
  'cs-work-spread.c',
)
