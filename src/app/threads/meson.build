app_sources += files(
  'cs-chart-options.c',
  'cs-chart-view.c',
  'cs-thread-enums.c',
  'cs-thread-figures.c',
  'cs-thread-message.c',
  'cs-thread-pane.c',
  'cs-thread-request.c',
)
