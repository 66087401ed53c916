library_sources += files(
  'cs-aarch64.c',
  'cs-code.c',
  'cs-dead-ends.c',
  'cs-flow-graph.c',
  'cs-jump-table.c',
  'cs-loop-finder.c',
  'cs-loop-line.c',
  'cs-loop-nest.c',
  'cs-loop-place.c',
  'cs-x86.c',
)
