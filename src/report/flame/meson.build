library_sources += files(
  'cs-flame-change.c',
  'cs-flame-chart.c',
  'cs-flame-colors.c',
  'cs-flame-geometry.c',
  'cs-flame-labels.c',
  'cs-flame-legend.c',
  'cs-flame-parts.c',
  'cs-flame-search.c',
  'cs-flame-words.c',
  'cs-flame.c',
  'cs-folded-stacks.c',
)
