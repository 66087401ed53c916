library_sources += files(
  'cs-growth.c',
  'cs-run-names.c',
  'cs-series-functions.c',
  'cs-series-run.c',
  'cs-series-tree.c',
  'cs-series.c',
)
