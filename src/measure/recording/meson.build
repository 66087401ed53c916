library_sources += files(
  'cs-analysis.c',
  'cs-preload.c',
  'cs-pulse.c',
  'cs-raw-file.c',
  'cs-raw-process.c',
  'cs-raw-stacks.c',
  'cs-raw-thread.c',
  'cs-recorder.c',
  'cs-run-words.c',
  'cs-run.c',
  'cs-sampled-event.c',
  'cs-settling.c',
)
