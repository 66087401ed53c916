app_sources += files(
  'cs-chart-options.c',
  'cs-thread-figures.c',
  'cs-thread-message.c',
  'cs-thread-pane.c',
)
