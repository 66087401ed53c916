library_sources += files(
  'cs-counter.c',
  'cs-event-definition.c',
  'cs-event-encoding.c',
  'cs-machine-summary.c',
  'cs-papi.c',
)
