library_sources += files(
  'cs-grid.c',
  'cs-json-outline.c',
  'cs-papi-file.c',
  'cs-papi-open.c',
  'cs-vtune-call-stacks.c',
  'cs-vtune-columns.c',
  'cs-vtune-header.c',
  'cs-vtune-list.c',
  'cs-vtune-numbers.c',
  'cs-vtune-open.c',
  'cs-vtune-rows.c',
  'cs-vtune-top-down.c',
)
