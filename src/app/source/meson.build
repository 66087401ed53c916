app_sources += files(
  'cs-source-pane.c',
  'cs-source-text.c',
  'cs-source-view.c',
)
