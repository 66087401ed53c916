library_sources += files(
  'cs-filter.c',
  'cs-filtered-summary.c',
  'cs-filtered-threads.c',
  'cs-filtering.c',
  'cs-number-list.c',
  'cs-selected-source.c',
  'cs-thread-selection.c',
)
