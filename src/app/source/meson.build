app_sources += files(
  'cs-annotation.c',
  'cs-cost-chooser.c',
  'cs-cost-gutter.c',
  'cs-editor.c',
  'cs-side-chooser.c',
  'cs-source-pane-actions.c',
  'cs-source-pane.c',
  'cs-source-view.c',
  'cs-text-finder.c',
)
