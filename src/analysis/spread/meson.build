library_sources += files(
  'cs-feeds.c',
  'cs-spread-reader.c',
  'cs-spread-scan.c',
  'cs-thread-plan.c',
  'cs-view-spread.c',
)
