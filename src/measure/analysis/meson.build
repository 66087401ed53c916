library_sources += files(
  'cs-analysis.c',
  'cs-database-cache.c',
  'cs-hpcrun-format.c',
  'cs-measurements.c',
)
