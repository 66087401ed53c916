app_sources += files(
  'cs-folder-chooser.c',
  'cs-source-pane.c',
  'cs-source-text.c',
  'cs-source-view.c',
)
