library_sources += files(
  'cs-gpu-blame.c',
  'cs-line-history.c',
  'cs-row-times.c',
  'cs-stack-cut.c',
  'cs-telling-depth.c',
  'cs-time-rollup.c',
  'cs-trace-raster.c',
  'cs-trace-region.c',
  'cs-trace-statistics.c',
  'cs-trace-summary.c',
  'cs-trace-time-source.c',
  'cs-trace-time.c',
)
