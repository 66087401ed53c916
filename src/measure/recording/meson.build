library_sources += files(
  'cs-analysis.c',
  'cs-preload.c',
  'cs-pulse.c',
  'cs-raw-file.c',
  'cs-raw-process.c',
  'cs-raw-stacks.c',
  'cs-raw-thread.c',
  'cs-recorded-run.c',
  'cs-recorder.c',
  'cs-run-words.c',
  'cs-sampled-event.c',
  'cs-settling.c',
)
