app_sources += files(
  'cs-formula-editor.c',
  'cs-formula-window.c',
)
