app_sources += files(
  'cs-cost-bar.c',
  'cs-cost-gutter.c',
  'cs-source-pane.c',
  'cs-source-text.c',
  'cs-source-view.c',
)
