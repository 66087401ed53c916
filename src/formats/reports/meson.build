library_sources += files(
  'cs-cost-source.c',
  'cs-grid.c',
  'cs-papi-file.c',
  'cs-papi-open.c',
  'cs-report-builder.c',
  'cs-text-file.c',
  'cs-vtune-columns.c',
  'cs-vtune-numbers.c',
  'cs-vtune-open.c',
  'cs-vtune-rows.c',
)
