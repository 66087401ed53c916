library_sources += files(
  'cs-clusters.c',
  'cs-efficiency.c',
  'cs-groups.c',
  'cs-members.c',
  'cs-self-costs.c',
)
