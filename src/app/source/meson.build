app_sources += files(
  'cs-cost-bar.c',
  'cs-cost-gutter.c',
  'cs-side-chooser.c',
  'cs-source-header.c',
  'cs-source-pane.c',
  'cs-source-view.c',
  'cs-text-finder.c',
)
