library_sources += files(
  'cs-label-painter.c',
  'cs-line-labels.c',
  'cs-line-stacks.c',
  'cs-stack-plot.c',
  'cs-summary-plot.c',
  'cs-time-axis.c',
  'cs-time-scale.c',
  'cs-timeline-chart.c',
  'cs-timeline-image.c',
  'cs-timeline-layout.c',
  'cs-timeline-legend.c',
  'cs-trace-words.c',
)
