library_sources += files(
  'cs-cube-anchor.c',
  'cs-cube-column.c',
  'cs-cube-costs.c',
  'cs-cube-members.c',
  'cs-cube-open.c',
  'cs-cube-roles.c',
  'cs-cube-rows.c',
  'cs-cube-source.c',
)
