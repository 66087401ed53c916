library_sources += files(
  'cs-perf-data.c',
  'cs-perf-lines.c',
  'cs-perf-samples.c',
  'cs-perf-script.c',
  'cs-perf-stack.c',
  'cs-perf-trace.c',
)
