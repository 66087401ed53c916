library_sources += files(
  'cs-fold.c',
  'cs-merged-rows.c',
  'cs-merging.c',
  'cs-noise.c',
  'cs-path-pattern.c',
  'cs-query.c',
  'cs-view-proxy.c',
  'cs-ranked-contexts.c',
  'cs-row-sums.c',
  'cs-view-filters.c',
)
