library_sources += files(
  'cs-filter-matches.c',
  'cs-filter.c',
  'cs-filtering.c',
  'cs-folded-source.c',
  'cs-number-list.c',
  'cs-recursion-fold.c',
  'cs-selected-source.c',
  'cs-thinned-summary.c',
  'cs-thinned-threads.c',
  'cs-thinning.c',
  'cs-thread-selection.c',
)
