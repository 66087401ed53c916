app_sources += files(
  'cs-chart-view.c',
  'cs-thread-enums.c',
  'cs-thread-pane.c',
  'cs-thread-request.c',
)
